"""What `classify` and `evaluate composers` share: the method, and reading a collection."""

from argparse import Namespace, _ActionsContainer
from pathlib import Path

from ..core.classification.composers.examples import Examples, TooFewClasses, read_examples
from ..core.classification.composers.method import DEFAULT_METHOD, FEATURES, TRAITS, Method
from ..core.classification.pairwise.names import BASES, METHODS
from ..core.messages import DoinuError
from ..gui.user_folders import cache_folder
from .console import ProgressLine
from .options import with_given
from .skipped import list_skipped


def add_method(parser: _ActionsContainer) -> None:
    parser.add_argument(
        "--features",
        choices=FEATURES,
        help="Doinu's traits (the default), or the thesis's interval matrix or 12 global features",
    )
    parser.add_argument(
        "--classifier",
        choices=BASES,
        help="one of the thesis's, on the matrix unless --features says global (default: smo)",
    )
    parser.add_argument(
        "--pairwise", choices=METHODS, help="divide the thesis's problem into pairs of composers"
    )


def method_in(options: Namespace) -> Method:
    is_thesis = options.classifier or options.pairwise
    method = with_given(
        Method("matrix") if is_thesis else DEFAULT_METHOD,
        features=options.features,
        classifier=options.classifier,
        pairwise=options.pairwise,
    )
    if is_thesis and method.features == TRAITS:
        raise DoinuError("composers-own-classifier")
    if options.classifier and not method.takes_classifier:
        raise DoinuError("composers-chooses-classifier", method=METHODS[options.pairwise])
    return method


def examples_in(labels: Path) -> Examples:
    try:
        examples = read_examples(labels, cache_folder("composers"), ProgressLine("Reading"))
    except TooFewClasses as error:
        list_skipped(error.skipped)
        raise
    list_skipped(examples.skipped)
    return examples
