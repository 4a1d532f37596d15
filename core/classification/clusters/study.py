"""The thesis's study: cluster, generate in each cluster's style, and classify back.

The templates are kept out of the clusters. A melody counts as right if it falls in the cluster
whose style made it.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ...analysis.analyse import analyse
from ...formats.reading import read_melody
from ...generation.generate import generate
from ...generation.settings import GenerationSettings, Method
from ...generation.thesis_settings import ThesisSettings
from ...generation.variation import Variation
from ...learning.adapt import FEWEST_TUNES
from ...messages import DoinuError
from ...music.melody import Melody
from ...parallel import in_parallel
from ...progress import Progress, unwatched
from ...styles.library import SHIPPED_STYLES, STYLE_SUFFIX
from ...styles.ngram import NGrams
from ...styles.style import Style, load_style
from .clustering import Clustering
from .matrices import Kind
from .repertoire import Member, Repertoire
from .styling import cluster_style

_ORDER = 2  # of the n-grams, which then hold what the matrices do


@dataclass(frozen=True)
class Design:
    kinds: Sequence[Kind]
    distances: Sequence[str]
    counts: Sequence[int] = range(2, 7)  # of clusters
    tunes: int = 100
    templates: int = 4
    melodies: int = 10  # for each cluster and template
    method: Method = Method.HILL_CLIMB
    seed: int = 0


class Outcome(NamedTuple):
    kind: Kind
    distance: str
    sizes: list[int]  # of the clusters
    generated: int
    right: int


class Study(NamedTuple):
    tunes: int
    templates: list[Member]
    outcomes: list[Outcome]


def run_study(whole: Repertoire, design: Design, progress: Progress = unwatched) -> Study:
    # A template's copy must not stay behind.
    distinct = list({repr(each.counts): each for each in whole.members}.values())
    if len(distinct) < (least := design.templates + max(design.counts)):
        raise DoinuError("clusters-no-study", least=least, templates=design.templates)
    drawn = Random(design.seed).sample(distinct, len(distinct))
    templates, rest = drawn[: design.templates], drawn[design.templates :][: design.tunes]
    repertoire = Repertoire(whole.own_folder, rest)
    clusterings = [
        Clustering(repertoire, *each) for each in product(design.kinds, design.distances)
    ]
    cuts = [
        (clustering, [tuple(sorted(cluster.members)) for cluster in clustering.clusters(count)])
        for clustering, count in product(clusterings, design.counts)
    ]
    # A cluster lasts through several cuts, and is given its melodies once.
    sources = list(dict.fromkeys((c.kind, members) for c, cut in cuts for members in cut))
    calls = [(repertoire, *source, templates, design) for source in sources]
    made = dict(zip(sources, in_parallel(_melodies, calls, progress), strict=True))
    outcomes = []
    for clustering, cut in cuts:
        hits = [
            clustering.neighbour_of(melody) in members
            for members in cut
            for melody in made[clustering.kind, members]
        ]
        sizes = [len(members) for members in cut]
        outcomes.append(Outcome(clustering.kind, clustering.distance, sizes, len(hits), sum(hits)))
    return Study(len(rest), templates, outcomes)


def _melodies(
    repertoire: Repertoire,
    kind: Kind,
    members: Sequence[int],
    templates: Sequence[Member],
    design: Design,
) -> list[Melody]:
    if design.method is not Method.NATURAL:
        style = _counted_style(_read(repertoire, (repertoire.members[each] for each in members)))
    elif len(members) >= FEWEST_TUNES:
        style = cluster_style("", repertoire, members)
    else:
        return []
    thesis, melodies = ThesisSettings(kind.viewpoint.name, _ORDER), list[Melody]()
    with TemporaryDirectory() as folder:
        style.save(path := Path(folder, f"cluster{STYLE_SUFFIX}"))
        settings = GenerationSettings(method=design.method, style=str(path), thesis=thesis)
        for template in _read(repertoire, templates):
            with suppress(DoinuError):  # a template on one pitch has no variations
                results = generate(
                    template, analyse(template), settings, count=design.melodies, seed=design.seed
                )
                melodies += (each.melody for each in results if isinstance(each, Variation))
    return melodies


def _counted_style(melodies: Sequence[Melody]) -> Style:
    """The thesis's methods use only its n-grams."""
    return replace(load_style(SHIPPED_STYLES[0]), ngrams=NGrams.learn(melodies))


def _read(repertoire: Repertoire, tunes: Iterable[Member]) -> list[Melody]:
    return [read_melody(repertoire.folder / tune.file, tune.number).melody for tune in tunes]
