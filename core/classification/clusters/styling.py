"""A style for the generator, learned from the tunes of one cluster.

A variation takes its share of leaps and repeats from its template, and those are just what tell
clusters apart. So the style gets an accent, which stands in for the template's.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np

from ...formats.reading import read_melody
from ...learning.adapt import adapt
from ...learning.lessons import Lesson, lesson_of
from ...messages import DoinuError
from ...music.melody import Melody
from ...parallel import in_parallel
from ...progress import Progress, unwatched
from ...styles.accent import MOVES
from ...styles.chooser import Floats
from ...styles.style import Style
from .repertoire import Repertoire

MOST_TAUGHT = 120  # tunes; each must be read and analysed while the user waits
_STRENGTH = 0.75  # at 1, variations overdo the cluster's figures
_SMOOTHING = 0.3  # the share that is added evenly


def cluster_style(
    name: str, repertoire: Repertoire, members: Sequence[int], progress: Progress = unwatched
) -> Style:
    chosen = sorted(Random(0).sample(sorted(members), min(len(members), MOST_TAUGHT)))
    tunes = (repertoire.members[each] for each in chosen)
    calls = [(repertoire.folder / tune.file, tune.number) for tune in tunes]
    read = list(filter(None, in_parallel(_studied, calls, progress)))
    style = adapt(name, [melody for melody, _ in read], [each for _, each in read], progress).style
    return replace(style, accent=accent_of(repertoire, members))


def accent_of(repertoire: Repertoire, members: Sequence[int]) -> Floats:
    """How much likelier each pair of moves is in the cluster than in the whole repertoire."""
    accent = np.zeros(2 * MOVES.shape, np.float32)
    for kind, matrices in repertoire.matrices.items():
        own, usual = matrices[list(members)].mean(axis=0), matrices.mean(axis=0)
        floor = _SMOOTHING / own.size
        cells = kind.cells_of(np.column_stack([0 * MOVES, MOVES])).ravel()
        accent += _STRENGTH * np.log((own + floor) / (usual + floor))[np.ix_(cells, cells)]
    return accent


def _studied(path: Path, number: int) -> tuple[Melody, Lesson] | None:
    try:
        melody = read_melody(path, number).melody
    except DoinuError:  # gone or changed since it was clustered
        return None
    return melody, lesson_of(melody, with_hints=True)
