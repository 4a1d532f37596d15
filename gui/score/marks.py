"""Marks on selected, locked and changed notes. Each has its own shape, not only a colour."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPalette, QPen

from ...core.music.melody import Melody
from ..icons import icon
from .colours import blended, changed_colour, is_dark
from .engraving import Head, Line

# In staff spaces.
LOCK_LANE = 2.0  # between the ink and the melodic bands, while any note is locked
_OVERHANG = 0.6
_RING = 0.5
_LOCKED_WASH, _SELECTED_WASH, _CHANGED_WASH = 0.08, 0.18, 0.25


class NoteMarks(NamedTuple):
    """Indexes into `Melody.notes`."""

    selected: frozenset[int] = frozenset()
    locked: frozenset[int] = frozenset()
    changed: frozenset[int] = frozenset()
    caret: int | None = None  # where the keyboard is


def paint_marks(
    painter: QPainter, palette: QPalette, melody: Melody, line: Line, marks: NoteMarks
) -> None:
    """They go under the engraving, so they hide no note."""
    space, paper, ink = line.scale.space, palette.base().color(), palette.text().color()
    accent = palette.color(QPalette.ColorGroup.Active, QPalette.ColorRole.Highlight)

    def runs(notes: frozenset[int]) -> Iterator[list[Head]]:
        places = {melody.note_places[note] for note in notes}
        sung = (head for head in line.heads if melody.events[head.place].pitch)
        grouped = groupby(sung, lambda head: head.place in places)
        return (list(run) for is_marked, run in grouped if is_marked)

    def frame(run: list[Head], top: float = 0.0) -> None:
        box = QRectF(run[0].box.left(), top, 0, line.height - top)
        box.setRight(run[-1].box.right())
        reach = _OVERHANG * space
        painter.drawRoundedRect(box.adjusted(-reach, -1, reach, 1), space / 2, space / 2)

    lane = LOCK_LANE * space
    for run in runs(marks.locked):
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(blended(paper, ink, _LOCKED_WASH))
        frame(run, -lane)
        for head in run:
            padlock = QRectF(head.box.center().x() - 0.45 * lane, -lane, 0.9 * lane, 0.9 * lane)
            icon("lock", QPalette.ColorRole.PlaceholderText).paint(painter, padlock.toRect())
    wash = QColor(accent)
    wash.setAlphaF(_SELECTED_WASH)
    painter.setPen(QPen(accent, 1))
    painter.setBrush(wash)
    for run in runs(marks.selected):
        frame(run)
    if marks.caret is not None:
        painter.setPen(QPen(ink, 1, Qt.PenStyle.DotLine))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for run in runs(frozenset({marks.caret})):
            frame(run)
    colour = changed_colour(is_dark(palette))
    painter.setPen(QPen(colour, space / 5))
    painter.setBrush(blended(paper, colour, _CHANGED_WASH))
    for head in (head for run in runs(marks.changed) for head in run):
        radius = head.box.width() / 2 + _RING * space
        painter.drawEllipse(head.box.center(), radius, radius)
