"""Measure composer recognition in ten folds that keep each work together.

The default classifier chooses its parameters again inside each fold.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from ...core.classification.composers.knowledge import trial_of
from ...core.classification.composers.method import TRAITS
from ...core.classification.composers.thesis_classifiers import thesis_trial
from ...core.classification.composers.trial import Trial
from ...gui.wording import word
from ..composer_options import add_method, examples_in, method_in
from ..console import ProgressLine, print_json, printable
from ..options import add_json


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "labels",
        type=Path,
        metavar="LABELS",
        help="a CSV with the columns file, composer or label, and optionally work; or a folder "
        "with a subfolder for each composer",
    )
    add_method(parser)
    add_json(parser)


def run(options: Namespace) -> int:
    method, examples = method_in(options), examples_in(options.labels)
    progress, refusals = ProgressLine("Folds"), {}
    if method.features == TRAITS:
        trial, refused = trial_of(examples, progress)
        refusals = {"unknown_share": float(refused.mean())}
    else:
        trial, _ = thesis_trial(
            method, examples.table, examples.classes, examples.labels, examples.works, progress
        )
    if not options.json:
        print(*map(printable, _lines(trial)), sep="\n")
        return 0
    answers = zip(examples.pieces, trial.predictions, strict=True)
    predictions = {piece.name: trial.classes[answer] for piece, answer in answers}
    skipped = [each.as_json(word) for each in examples.skipped]
    print_json(trial.figures() | refusals | {"predictions": predictions, "skipped": skipped})
    return 0


def _lines(trial: Trial) -> Iterator[str]:
    yield f"Accuracy {trial.accuracy:.1%}, balanced accuracy {trial.balanced_accuracy:.1%}"
    yield from map(word, trial.remarks)
    yield ""
    width = max(map(len, trial.classes)) + 4
    numbers = range(1, len(trial.classes) + 1)
    yield "Taken for".ljust(width) + "".join(f"{number:5}" for number in numbers) + "  Right"
    rows = zip(numbers, trial.classes, trial.confusion, trial.recalls, strict=True)
    for number, name, counts, recall in rows:
        cells = "".join(f"{count or '.':>5}" for count in counts)
        yield f"{number:2} {name}".ljust(width) + cells + f"{recall:7.0%}"
