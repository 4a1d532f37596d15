"""The melody's place among style clusters, and its likely origin and tune type."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec.structs import asdict

from ...core.classification.clusters.clustering import DEFAULT_KIND, Cluster, Clustering
from ...core.classification.clusters.distances import DEFAULT_DISTANCE, DISTANCES
from ...core.classification.clusters.matrices import Kind, counts_of
from ...core.classification.clusters.repertoire import Member, shipped_repertoire
from ...core.classification.origins.model import FEWEST_NOTES, QUESTIONS, Guess, guesses_for
from ...core.messages import DoinuError, message
from ...core.music.melody import Melody
from ...core.music.piece import Piece
from ...gui.wording import word
from ..cluster_options import repertoire_in
from ..console import ProgressLine
from ..options import positive

_SHOWN = 3  # classes and tunes, in plain text


def add_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("style")
    group.add_argument(
        "--clusters",
        type=Path,
        metavar="TUNES",
        help="cluster this folder or CSV (default: 1,000 of music21's folk tunes)",
    )
    group.add_argument("--matrix", choices=[kind.value for kind in Kind], default=DEFAULT_KIND)
    group.add_argument("--distance", choices=DISTANCES, default=DEFAULT_DISTANCE)
    group.add_argument(
        "--cut", type=positive, metavar="N", help="into N clusters, up to 20 (default: by the tree)"
    )


def verdict(piece: Piece | None, melody: Melody, options: Namespace) -> dict[str, Any]:
    tunes = repertoire_in(options.clusters) if options.clusters else shipped_repertoire()
    progress = ProgressLine("Clustering")
    clustering = Clustering(tunes, Kind(options.matrix), options.distance, progress)
    count = options.cut or clustering.tree.suggested_count()
    found: dict[str, Any] = dict.fromkeys(("cluster", "nearest", *QUESTIONS))
    try:
        neighbour = clustering.neighbour_of(melody)
    except DoinuError as error:  # the other parts may still have an answer
        found["note"] = word(error.message)
    else:
        found["cluster"] = clustering.tree.cluster_of(neighbour, count) + 1
        found["nearest"] = _tune(clustering, tunes.members[neighbour])
        guesses = guesses_for(melody)
        found |= {guess.question: _guess(guess) for guess in guesses}
        too_short = message("origins-too-short", least=FEWEST_NOTES)
        found["note"] = word(message("origins-caveat") if guesses else too_short)
    return found | {
        "matrix": options.matrix,
        "distance": options.distance,
        "clusters": [_cluster(clustering, each) for each in clustering.clusters(count)],
        "matrices": {kind: counts_of(melody.pitches, kind).tolist() for kind in Kind},
    }


def lines(verdict: dict[str, Any]) -> Iterator[str]:
    if not verdict["cluster"]:
        yield f"Style: {verdict['note']}"
        return
    clusters = verdict["clusters"]
    own = clusters[verdict["cluster"] - 1]
    yield f"Style: {own['name']} (cluster {own['number']} of {len(clusters)}, {own['size']} tunes)"
    yield from (f"  {trait}" for trait in own["traits"])
    if own["labels"]:
        yield f"  Made up of: {_shares(own['labels'])}"
    yield f"  Typical tunes: {'; '.join(tune['title'] for tune in own['typical'][:_SHOWN])}"
    yield f"  Nearest tune: {verdict['nearest']['title']}"
    for question in QUESTIONS:
        if guess := verdict[question]:
            yield f"Likely {question}: {_shares(guess['probabilities'])}"
            yield f"  {guess['measured']}"
    yield f"  {verdict['note']}"


def _shares(shares: dict[str, float]) -> str:
    likeliest = list(shares.items())[:_SHOWN]
    return "; ".join(f"{name} {share:.0%}" for name, share in likeliest)


def _cluster(clustering: Clustering, cluster: Cluster) -> dict[str, Any]:
    return {
        "number": cluster.number,
        "name": word(cluster.name),
        "size": len(cluster.members),
        "traits": [word(trait.evidence) for trait in cluster.traits],
        "labels": {word(label): share for label, share in cluster.labels},
        "typical": [_tune(clustering, tune) for tune in cluster.typical],
    }


def _tune(clustering: Clustering, tune: Member) -> dict[str, Any]:
    file, label = clustering.repertoire.folder / tune.file, word(clustering.label_of(tune.label))
    return {"title": tune.title, "file": str(file), "tune": tune.number, "label": label or None}


def _guess(guess: Guess) -> dict[str, Any]:
    named = {word(guess.name_of(code)): share for code, share in guess.probabilities.items()}
    return {
        "label": next(iter(named)),
        "probabilities": named,
        "measured": word(guess.measured),
        "model": asdict(guess.record),
    }
