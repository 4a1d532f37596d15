"""The colours of patterns and of changed notes."""

from PySide6.QtCore import QCoreApplication
from PySide6.QtGui import QColor, QPalette

from ...core.analysis.labels import colour_of
from ...core.analysis.structure import Pattern
from ..wording.noop import QT_TRANSLATE_NOOP

# Okabe and Ito's colour-blind-safe set, with an indigo from Paul Tol's in place of black and
# the yellow darkened to show on white. Ordered so that neighbours differ most.
_ON_LIGHT = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#a39a1c", "#d55e00", "#332288", "#56b4e9")
_ON_DARK = ("#3d9be0", "#f0ad1f", "#1fbf93", "#e08fbd", "#f0e442", "#f2762e", "#a396f5", "#9ad7fa")
_NAMES = (
    QT_TRANSLATE_NOOP("colours", "Blue"),
    QT_TRANSLATE_NOOP("colours", "Orange"),
    QT_TRANSLATE_NOOP("colours", "Green"),
    QT_TRANSLATE_NOOP("colours", "Pink"),
    QT_TRANSLATE_NOOP("colours", "Yellow"),
    QT_TRANSLATE_NOOP("colours", "Vermilion"),
    QT_TRANSLATE_NOOP("colours", "Indigo"),
    QT_TRANSLATE_NOOP("colours", "Sky Blue"),
)
BLUE, VERMILION = 0, 5


def colour_names() -> list[str]:
    """In the palette's order."""
    return [QCoreApplication.translate("colours", name) for name in _NAMES]


def palette_colour(place: int, dark: bool) -> QColor:
    return QColor((_ON_DARK if dark else _ON_LIGHT)[place])


def pattern_colour(pattern: Pattern, dark: bool) -> QColor:
    """Wherever a pattern is shown: on the score, in the tree or in a legend."""
    return palette_colour(colour_of(pattern), dark)


def changed_colour(dark: bool) -> QColor:
    return palette_colour(VERMILION, dark)


def is_dark(palette: QPalette) -> bool:
    return palette.base().color().lightness() < palette.text().color().lightness()


def blended(under: QColor, over: QColor, share: float) -> QColor:
    """The opaque colour of a wash of `over`."""
    return QColor.fromRgbF(
        under.redF() + share * (over.redF() - under.redF()),
        under.greenF() + share * (over.greenF() - under.greenF()),
        under.blueF() + share * (over.blueF() - under.blueF()),
    )
