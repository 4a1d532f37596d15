"""The colours of patterns and of changed notes."""

import re

from PySide6.QtGui import QColor, QPalette

# Okabe and Ito's colour-blind-safe set, with an indigo from Paul Tol's in place of black and
# the yellow darkened to show on white. Ordered so that neighbours differ most.
_ON_LIGHT = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#a39a1c", "#d55e00", "#332288", "#56b4e9")
_ON_DARK = ("#3d9be0", "#f0ad1f", "#1fbf93", "#e08fbd", "#f0e442", "#f2762e", "#a396f5", "#9ad7fa")
_FIRST_RHYTHMIC = 5  # so that R1 does not look like A
_VERMILION = 5
# From a parent's colour to its children's, ordered so that the commonest labels all differ.
_CHILD_STEPS = (6, 4, 3, 2, 7, 5, 1)


def pattern_colour(label: str, dark: bool) -> QColor:
    """The same for every occurrence, and different from the parent's and the next sibling's."""
    colours = _ON_DARK if dark else _ON_LIGHT
    top, *nested = label.split(".")
    if rhythmic := re.fullmatch(r"R(\d+)", top):
        index = _FIRST_RHYTHMIC + int(rhythmic[1]) - 1
    else:
        index = sum(ord(letter) - ord("A") for letter in top) + len(top) - 1
    for step in nested:
        child = int(step) if step.isdecimal() else 1
        index += _CHILD_STEPS[(child - 1) % len(_CHILD_STEPS)]
    return QColor(colours[index % len(colours)])


def changed_colour(dark: bool) -> QColor:
    return QColor((_ON_DARK if dark else _ON_LIGHT)[_VERMILION])


def is_dark(palette: QPalette) -> bool:
    return palette.base().color().lightness() < palette.text().color().lightness()


def blended(under: QColor, over: QColor, share: float) -> QColor:
    """The opaque colour of a wash of `over`."""
    return QColor.fromRgbF(
        under.redF() + share * (over.redF() - under.redF()),
        under.greenF() + share * (over.greenF() - under.greenF()),
        under.blueF() + share * (over.blueF() - under.blueF()),
    )
