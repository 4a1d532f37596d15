"""A musician's names for the ways in which passages are alike."""

from PySide6.QtCore import QCoreApplication, QLocale

from ...core.analysis.structure import Pattern
from ...core.music.melody import Span
from ..wording.noop import QT_TRANSLATE_NOOP

_NAMES = {
    "pitch": QT_TRANSLATE_NOOP("kinds", "same pitches"),
    "int": QT_TRANSLATE_NOOP("kinds", "transposed"),
    "intpc": QT_TRANSLATE_NOOP("kinds", "transposed, any octave"),
    "5pc": QT_TRANSLATE_NOOP("kinds", "same steps and leaps"),
    "3pc": QT_TRANSLATE_NOOP("kinds", "same contour"),
    "dur": QT_TRANSLATE_NOOP("kinds", "same rhythm"),
    "d3pc": QT_TRANSLATE_NOOP("kinds", "similar rhythm"),
    # Those that only tune families use.
    "intref": QT_TRANSLATE_NOOP("kinds", "same degrees"),
    "ioi": QT_TRANSLATE_NOOP("kinds", "same timing"),
    "c3i(level)": QT_TRANSLATE_NOOP("kinds", "same stress"),
    "phrpos": QT_TRANSLATE_NOOP("kinds", "same phrasing"),
}
RELATIONS = ("pitch", "int", "5pc", "3pc", "dur")  # those that the user is offered


def kind_name(viewpoint: str) -> str:
    """The translated name of a viewpoint such as "int" or "5pc+d3pc"."""
    parts = viewpoint.split("+")
    return ", ".join(QCoreApplication.translate("kinds", _NAMES[part]) for part in parts)


def relation_title(viewpoint: str) -> str:
    return kind_name(viewpoint).capitalize()


def kind_of(pattern: Pattern) -> str:
    """Its relation, and whether the template's notes are at odds with it."""
    unmet = QCoreApplication.translate("kinds", "{kind} (not in the template)")
    kind = kind_name(pattern.viewpoint)
    return kind if pattern.borne_out else unmet.format(kind=kind)


def pattern_description(pattern: Pattern, span: Span) -> str:
    """Plain text about one occurrence, with the papers' terms."""
    text = QCoreApplication.translate(
        "kinds",
        "{label} · {kind}\nNotes {first} to {last}, one of {count} occurrences\n"
        "Viewpoint {viewpoint}, interest {interest}\nClick to hear it",
    )
    if pattern.pinned:
        text += "\n" + QCoreApplication.translate("kinds", "Pinned: variations keep it")
    return text.format(
        label=pattern.label,
        kind=kind_of(pattern),
        first=span[0] + 1,
        last=span[1],
        count=len(pattern.occurrences),
        viewpoint=pattern.viewpoint,
        interest=QLocale().toString(pattern.interest, "f", 1),
    )
