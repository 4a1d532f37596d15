"""Cluster a folder, generate melodies in each cluster's style, and classify them back."""

from argparse import ArgumentParser, Namespace
from itertools import groupby
from pathlib import Path
from statistics import fmean
from typing import Any

from ...core.classification.clusters.distances import DEFAULT_DISTANCE, DISTANCES
from ...core.classification.clusters.matrices import Kind
from ...core.classification.clusters.study import Design, Outcome, run_study
from ...core.generation.settings import Method
from ..cluster_options import repertoire_in
from ..console import ProgressLine, print_json
from ..options import add_json, positive

_SIZES = {
    "tunes": "the most to cluster, drawn at random",
    "templates": "tunes kept out of the clusters, to vary",
    "melodies": "for each cluster and template",
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="of tunes, or a CSV table")
    parser.add_argument("--matrix", choices=[kind.value for kind in Kind], help="(default: both)")
    parser.add_argument(
        "--distance",
        choices=[*DISTANCES, "all"],
        action="append",
        help=f"may be repeated (default: {DEFAULT_DISTANCE})",
    )
    for name, meaning in _SIZES.items():
        parser.add_argument(
            f"--{name}",
            type=positive,
            default=getattr(Design, name),
            metavar="N",
            help=f"{meaning} (default: %(default)s)",
        )
    parser.add_argument(
        "--method",
        choices=[method.value for method in Method],
        default=Design.method,
        help="natural is what the Style tab uses (default: the thesis's %(default)s)",
    )
    parser.add_argument("--seed", type=int, default=Design.seed, metavar="S")
    add_json(parser)


def run(options: Namespace) -> int:
    distances = list(dict.fromkeys(options.distance or [DEFAULT_DISTANCE]))
    design = Design(
        [Kind(options.matrix)] if options.matrix else list(Kind),
        list(DISTANCES) if "all" in distances else distances,
        method=Method(options.method),
        seed=options.seed,
        **{name: getattr(options, name) for name in _SIZES},
    )
    study = run_study(repertoire_in(options.folder), design, ProgressLine("Clusters"))
    results = [_result(each) for each in study.outcomes]
    report = {
        "accuracy": _mean(results, "accuracy"),
        "chance": _mean(results, "chance"),
        "tunes": study.tunes,
        "templates": [{"file": each.file, "tune": each.number} for each in study.templates],
        "method": design.method,
        "results": results,
    }
    if options.json:
        print_json(report)
        return 0
    print(f"{study.tunes} tunes, {len(study.templates)} templates, {design.method}")
    print("Melodies that fall in the cluster whose style made them, by the number of clusters:")
    print(f"{'':28}", *(f"{count:>7}" for count in (*design.counts, "mean")), sep="")
    for name, group in groupby(results, lambda each: f"{each['matrix']}, {each['distance']}"):
        _print_row(name, list(group), "accuracy")
    _print_row("chance", results[: len(design.counts)], "chance")
    return 0


def _result(outcome: Outcome) -> dict[str, Any]:
    return {
        "matrix": outcome.kind,
        "distance": outcome.distance,
        "clusters": len(outcome.sizes),
        "sizes": outcome.sizes,
        "generated": outcome.generated,
        "accuracy": outcome.right / outcome.generated if outcome.generated else None,
        "chance": 1 / len(outcome.sizes),
    }


def _mean(results: list[dict[str, Any]], figure: str) -> float | None:
    known = [each[figure] for each in results if each[figure] is not None]
    return fmean(known) if known else None


def _print_row(name: str, results: list[dict[str, Any]], figure: str) -> None:
    shares = (*(each[figure] for each in results), _mean(results, figure))
    cells = ("-" if share is None else f"{share:.1%}" for share in shares)
    print(f"{name:28}", *(f"{cell:>7}" for cell in cells), sep="")
