"""A musician's names for the ways in which passages are alike."""

from PySide6.QtCore import QCoreApplication

from ..wording.noop import QT_TRANSLATE_NOOP

_NAMES = {
    "pitch": QT_TRANSLATE_NOOP("kinds", "same pitches"),
    "int": QT_TRANSLATE_NOOP("kinds", "transposed"),
    "intpc": QT_TRANSLATE_NOOP("kinds", "transposed, any octave"),
    "5pc": QT_TRANSLATE_NOOP("kinds", "same steps and leaps"),
    "3pc": QT_TRANSLATE_NOOP("kinds", "same contour"),
    "dur": QT_TRANSLATE_NOOP("kinds", "same rhythm"),
    "d3pc": QT_TRANSLATE_NOOP("kinds", "similar rhythm"),
}


def kind_name(viewpoint: str) -> str:
    """The translated name of a viewpoint such as "int" or "5pc+d3pc"."""
    parts = viewpoint.split("+")
    return ", ".join(QCoreApplication.translate("kinds", _NAMES[part]) for part in parts)
