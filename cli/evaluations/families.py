"""Measure tune family classification, leaving one tune out.

The default method chooses its settings without the family of the tune that is left out.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ...gui.wording import word
from ..console import ProgressLine, print_json, printable
from ..family_options import add_method, method_as_json, method_in
from ..options import add_json
from ..skipped import list_skipped


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "labels",
        type=Path,
        metavar="LABELS",
        help="a CSV with the columns file and label, or a folder with a subfolder for each family",
    )
    add_method(parser, "--method")
    add_json(parser)


def run(options: Namespace) -> int:
    from ...core.classification.families.collection import LabelledTunes
    from ...core.classification.families.evaluation import evaluate

    method = method_in(options)
    collection = LabelledTunes(options.labels, progress=ProgressLine("Reading"))
    list_skipped(collection.skipped)
    progress, members = ProgressLine("Comparing"), collection.members
    result = evaluate(collection.ranker(method, progress), [m.family for m in members], progress)
    answers = list(zip(members, result.predictions, strict=True))
    if options.json:
        print_json(
            {
                "accuracy": result.accuracy,
                "balanced_accuracy": result.balanced_accuracy,
                "map": result.mean_average_precision,
                "predictions": {member.name: answer for member, answer in answers},
                "skipped": [each.as_json(word) for each in collection.skipped],
                **method_as_json(method),
            }
        )
        return 0
    misses = [(member, answer) for member, answer in answers if member.family != answer]
    print(
        f"{len(members) - len(misses)} of {len(members)} right: accuracy {result.accuracy:.1%}, "
        f"balanced accuracy {result.balanced_accuracy:.1%}, "
        f"mean average precision {result.mean_average_precision:.3f}"
    )
    for member, answer in misses:
        print(printable(f"{member.name}: {member.family}, taken for {answer}"))
    return 0
