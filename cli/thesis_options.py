"""The options of the thesis's methods."""

from argparse import ArgumentParser, Namespace

from ..core.analysis.viewpoints import MELODIC
from ..core.generation.thesis_settings import MelodicStructure, ThesisSettings
from ..core.styles.ngram import ORDERS

_DEFAULTS = ThesisSettings()


def add_thesis(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("for --method hill-climb and random-walk")
    group.add_argument(
        "--model-viewpoint",
        choices=[each.name for each in MELODIC],
        default=_DEFAULTS.viewpoint,
        help="what the melodic n-gram model reads (default: %(default)s)",
    )
    for flag, model, default in (
        ("--order", "melodic", _DEFAULTS.order),
        ("--rhythm-order", "rhythmic", _DEFAULTS.rhythm_order),
    ):
        group.add_argument(
            flag,
            type=int,
            choices=ORDERS,
            default=default,
            help=f"the length of the {model} n-grams (default: %(default)s)",
        )
    group.add_argument(
        "--structure",
        choices=list(map(str, MelodicStructure)),
        default=_DEFAULTS.structure,
        help="keep the melodic patterns, a label for each pitch, or labels only where the contour "
        "changes (default: %(default)s)",
    )


def thesis_settings(options: Namespace) -> ThesisSettings:
    return ThesisSettings(
        viewpoint=options.model_viewpoint,
        order=options.order,
        rhythm_order=options.rhythm_order,
        structure=MelodicStructure(options.structure),
    )
