"""The options that choose how tune families are found."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace

from ..core.classification.families.method import SETS, THESIS_BEST, Covering, viewpoints_in
from ..core.classification.families.tune import VIEWPOINTS
from ..core.messages import DoinuError
from ..gui.wording import word


def add_method(parser: ArgumentParser, option: str) -> None:
    group = parser.add_argument_group("tune families")
    group.add_argument(
        option,
        dest="family_method",
        choices=("alignment", "covering"),
        help="covering is the thesis's (default: alignment, unless an option below is given)",
    )
    group.add_argument(
        "--viewpoints",
        type=_viewpoints,
        metavar="LIST",
        help=f"of the covering, linked by + and merged by a comma: {' '.join(VIEWPOINTS)}; "
        f"or {' or '.join(SETS)} (default: {','.join(THESIS_BEST)})",
    )
    group.add_argument(
        "--any-order",
        action="store_true",
        help="cover without collinearity: patterns need not keep their order",
    )


def method_in(options: Namespace) -> Covering | None:
    is_described = options.viewpoints or options.any_order
    if options.family_method == "alignment" and is_described:
        raise DoinuError("family-options-of-covering")
    if options.family_method == "covering" or is_described:
        return Covering(options.viewpoints or THESIS_BEST, not options.any_order)
    return None


def method_as_json(method: Covering | None) -> dict[str, object]:
    if method is None:
        return {"method": "alignment"}
    return {"method": "covering", "viewpoints": method.viewpoints, "collinear": method.collinear}


def _viewpoints(text: str) -> tuple[str, ...]:
    try:
        return viewpoints_in(text)
    except DoinuError as error:
        raise ArgumentTypeError(word(error.message)) from None
