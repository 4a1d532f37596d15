"""The options of the thesis's methods."""

from argparse import ArgumentParser, Namespace

from ..core.analysis.viewpoints import MELODIC
from ..core.generation.thesis_settings import MelodicStructure, ThesisSettings
from ..core.styles.ngram import ORDERS
from .options import with_given

_DEFAULTS = ThesisSettings()


def add_thesis(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("for --method hill-climb and random-walk")
    group.add_argument(
        "--model-viewpoint",
        choices=[each.name for each in MELODIC],
        help=f"what the melodic n-gram model reads (default: {_DEFAULTS.viewpoint})",
    )
    for flag, model, default in (
        ("--order", "melodic", _DEFAULTS.order),
        ("--rhythm-order", "rhythmic", _DEFAULTS.rhythm_order),
    ):
        group.add_argument(
            flag,
            type=int,
            choices=ORDERS,
            help=f"the length of the {model} n-grams (default: {default})",
        )
    group.add_argument(
        "--structure",
        choices=list(map(str, MelodicStructure)),
        help="keep the melodic patterns, a label for each pitch, or labels only where the contour "
        f"changes (default: {_DEFAULTS.structure})",
    )


def thesis_settings(options: Namespace, saved: ThesisSettings) -> ThesisSettings:
    return with_given(
        saved,
        viewpoint=options.model_viewpoint,
        order=options.order,
        rhythm_order=options.rhythm_order,
        structure=options.structure and MelodicStructure(options.structure),
    )
