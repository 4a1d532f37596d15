"""Compare OVO, OVO-BS, OVO-ST, Galar, DYNOVO and PSEUDOVO on tables, by cross-validation."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ...core.classification.pairwise.names import BASES, METHODS, NEIGHBOURS, POOL
from ..console import ProgressLine, complain, print_json, printable
from ..options import add_json, positive


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "file",
        type=Path,
        nargs="+",
        metavar="FILE",
        help="an ARFF or CSV table, a folder of them, or a manifest that lists them",
    )
    add(
        "--class",
        dest="class_column",
        metavar="COLUMN",
        help="a name, or a number from 1 (default: class, label or composer, or else the last)",
    )
    add("--ignore", action="append", default=[], metavar="COLUMN", help="leave this column out")
    add(
        "--classifiers",
        type=_bases,
        default=POOL,
        metavar="A,B",
        help=f"among {', '.join(BASES)}; plain OVO takes the first (default: {','.join(POOL)})",
    )
    add("--folds", type=_folds, default=10, metavar="N", help="(default: %(default)s)")
    add("--repeats", type=positive, default=1, metavar="N", help="each with other folds")
    add(
        "--neighbours",
        type=positive,
        default=NEIGHBOURS,
        metavar="K",
        help="of each class, in a local region (default: %(default)s)",
    )
    add("--seed", type=_seed, default=0, metavar="N", help="deals the folds (default: %(default)s)")
    add("--keep", type=Path, metavar="DIR", help="save each fold here, and resume from those saved")
    add_json(parser)


def _bases(text: str) -> tuple[str, ...]:
    names = tuple(dict.fromkeys(text.lower().replace(",", " ").split()))
    if not names or not set(names) <= set(BASES):
        raise ArgumentTypeError(f"{text!r} is not a list of some of {', '.join(BASES)}")
    return names


def _folds(text: str) -> int:
    if positive(text) < 2:
        raise ArgumentTypeError("cross-validation needs two folds or more")
    return int(text)


def _seed(text: str) -> int:
    if not text.isdecimal() or len(text) > 9:
        raise ArgumentTypeError(f"{text!r} is not a whole number of up to nine digits")
    return int(text)


def run(options: Namespace) -> int:
    # scikit-learn is slow to load, and --help needs none of it.
    from ...core.classification.pairwise.comparison import Study, compare
    from ...core.classification.pairwise.report import report
    from ...core.classification.pairwise.table import read_tables

    tables = read_tables(options.file, options.class_column, options.ignore)
    for table in tables:
        for warning in table.warnings:
            complain(warning)
    study = Study(
        options.classifiers, options.folds, options.repeats, options.neighbours, options.seed
    )
    found = report(compare(tables, study, options.keep, ProgressLine("Folds")), study)
    if options.json:
        print_json(found)
    else:
        print(*map(printable, _lines(found)), sep="\n")
    return 0


def _lines(found: dict[str, Any]) -> Iterator[str]:
    tables, settings = found["tables"], found["settings"]
    rows = [(f"{each['name']} ({each['class_column']})", each) for each in tables]
    rows += [("Mean", found)] * (len(tables) > 1)
    width = max(16, *(len(name) for name, _ in rows))

    def line(name: str, values: dict[str, float], factor: int = 1) -> str:
        return name.ljust(width) + "".join(f"{factor * value:10.2f}" for value in values.values())

    methods = "".join(f"{name:>10}" for name in METHODS.values())
    bases = ", ".join(BASES[name] for name in settings["bases"])
    yield f"{settings['repeats']} × {settings['folds']} folds, with {bases}"
    yield from ("", "Accuracy, %".ljust(width) + methods)
    yield from (line(name, each["accuracy"], 100) for name, each in rows)
    yield line("Rank", found["rank"])
    yield from ("", "Sub-problems".ljust(width) + methods)
    yield from (line(name, each["subproblems"]) for name, each in rows)
    yield ""
    if not (tests := found["tests"]):
        yield "The Wilcoxon, Iman-Davenport and Shaffer tests need two tables or more."
        return
    yield f"Iman-Davenport, that all the methods are alike: p = {tests['iman_davenport']['p']:.2g}"
    yield f"{'Better rank':13}{'against':10}{'Shaffer p':>12}{'Wilcoxon p':>12}"
    for pair in tests["pairs"]:
        better, worse = (METHODS[name] for name in pair["methods"])
        yield f"{better:13}{worse:10}{pair['shaffer']:12.2g}{pair['wilcoxon']:12.2g}"
