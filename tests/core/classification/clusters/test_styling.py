from dataclasses import replace

import numpy as np
import pytest

from doinu.core.analysis.analyse import analyse
from doinu.core.classification.clusters.clustering import Clustering
from doinu.core.classification.clusters.repertoire import shipped_repertoire
from doinu.core.classification.clusters.styling import accent_of
from doinu.core.generation.generate import generate
from doinu.core.generation.settings import GenerationSettings
from doinu.core.messages import DoinuError
from doinu.core.styles.style import load_style
from tests.tunes import tune


def test_the_pentatonic_clusters_accent_thins_out_a_variations_semitones(tmp_path):
    clustering = Clustering(shipped_repertoire())
    clusters = clustering.clusters(clustering.tree.suggested_count())
    pentatonic = next(c for c in clusters if c.traits[0].name.code == "figure-semitones-seldom")
    plain, path = load_style("european-song"), tmp_path / "accented.doinustyle"
    replace(plain, accent=accent_of(clustering.repertoire, pentatonic.members)).save(path)
    template = tune("C4 D4 E4 F4 G4 A4 G4:2, E4:1 G4 C5 B4 A4 F4 D4:2, B4:1 C5 G4 F4 E4 D4 C4:2")

    def semitones(style):
        settings = GenerationSettings(style=style)
        made = generate(template, analyse(template), settings, count=8, seed=1)
        return np.mean([abs(np.diff(each.melody.pitches)) == 1 for each in made])

    assert semitones(str(path)) < 0.75 * semitones("european-song")
    replace(plain, accent=np.zeros((3, 3))).save(path)
    with pytest.raises(DoinuError, match="style-damaged"):
        load_style(str(path))
