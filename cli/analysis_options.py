"""The options that choose a structure."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace

from ..core.analysis.settings import AnalysisSettings, Covering
from ..core.analysis.viewpoints import MELODIC
from .options import number, positive, with_given

_DEFAULTS = AnalysisSettings()
_NAMES = [*(each.name + link for each in MELODIC for link in ("", "+d3pc")), "dur"]


def viewpoints(text: str) -> tuple[str, ...]:
    names = tuple(text.lower().replace(",", " ").split())
    for name in names:
        if name not in _NAMES:
            raise ArgumentTypeError(f"{name!r} is not one of {', '.join(_NAMES)}")
    return names


def add_analysis(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("patterns")
    group.add_argument(
        "--threshold",
        type=number,
        metavar="X",
        help="least interest of a pattern; higher gives fewer "
        f"(default: {_DEFAULTS.melodic_threshold})",
    )
    group.add_argument(
        "--rhythm-threshold", type=number, metavar="X", help="another one for rhythmic patterns"
    )
    group.add_argument(
        "--viewpoints",
        type=viewpoints,
        metavar="LIST",
        help=f"a melodic one may end in +d3pc (default: {','.join(_DEFAULTS.viewpoints)})",
    )
    group.add_argument(
        "--min-length",
        type=positive,
        metavar="N",
        help=f"fewest notes in a pattern (default: {_DEFAULTS.min_length})",
    )
    group.add_argument(
        "--depth",
        type=positive,
        metavar="N",
        help=f"levels of nesting (default: {_DEFAULTS.max_depth})",
    )
    group.add_argument(
        "--covering",
        choices=list(map(str, Covering)),
        help="take the most interesting pattern first, or the longest "
        f"(default: {_DEFAULTS.covering})",
    )


def analysis_settings(options: Namespace, saved: AnalysisSettings = _DEFAULTS) -> AnalysisSettings:
    rhythmic = options.threshold if options.rhythm_threshold is None else options.rhythm_threshold
    return with_given(
        saved,
        melodic_threshold=options.threshold,
        rhythmic_threshold=rhythmic,
        viewpoints=options.viewpoints,
        min_length=options.min_length,
        max_depth=options.depth,
        covering=options.covering and Covering(options.covering),
    )
