"""The options that choose a structure."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace

from ..core.analysis.settings import AnalysisSettings, Covering
from ..core.analysis.viewpoints import MELODIC
from .options import number, positive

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
        default=_DEFAULTS.melodic_threshold,
        metavar="X",
        help="least interest of a pattern; higher gives fewer (default: %(default)s)",
    )
    group.add_argument(
        "--rhythm-threshold", type=number, metavar="X", help="another one for rhythmic patterns"
    )
    group.add_argument(
        "--viewpoints",
        type=viewpoints,
        default=",".join(_DEFAULTS.viewpoints),
        metavar="LIST",
        help="a melodic one may end in +d3pc (default: %(default)s)",
    )
    group.add_argument(
        "--min-length",
        type=positive,
        default=_DEFAULTS.min_length,
        metavar="N",
        help="fewest notes in a pattern (default: %(default)s)",
    )
    group.add_argument(
        "--depth",
        type=positive,
        default=_DEFAULTS.max_depth,
        metavar="N",
        help="levels of nesting (default: %(default)s)",
    )
    group.add_argument(
        "--covering",
        choices=list(map(str, Covering)),
        default=_DEFAULTS.covering,
        help="take the most interesting pattern first, or the longest (default: %(default)s)",
    )


def analysis_settings(options: Namespace) -> AnalysisSettings:
    rhythmic = options.threshold if options.rhythm_threshold is None else options.rhythm_threshold
    return AnalysisSettings(
        melodic_threshold=options.threshold,
        rhythmic_threshold=rhythmic,
        viewpoints=options.viewpoints,
        min_length=options.min_length,
        max_depth=options.depth,
        covering=Covering(options.covering),
    )
