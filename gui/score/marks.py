"""Marks on notes, and the signs of editing. Each has its own shape, not only a colour."""

from collections.abc import Iterator, Set
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPalette, QPen

from ...core.music.melody import Melody
from ..icons import icon
from .colours import blended, changed_colour, is_dark
from .engraving import Head, Line

# In staff spaces.
LOCK_LANE = 2.0  # between the ink and the melodic bands, while any note is locked
_OVERHANG = 0.6
_RING = 0.5
_CARET_GAP = 1.1  # from the head that it stands before
_FLAG = 0.9
_LOCKED_WASH, _SELECTED_WASH, _CHANGED_WASH = 0.08, 0.18, 0.25


class Shadow(NamedTuple):
    """The note that a click would enter."""

    line: Line
    x: float
    steps: int  # above the middle line of the staff


class NoteMarks(NamedTuple):
    # Indexes into `Melody.notes`.
    selected: frozenset[int] = frozenset()
    locked: frozenset[int] = frozenset()
    changed: frozenset[int] = frozenset()
    # Places in `Melody.events`.
    rests: frozenset[int] = frozenset()  # that are selected
    focus: int | None = None  # where the keyboard is
    caret: int | None = None  # where the next note will be entered, which may be past the last
    shadow: Shadow | None = None
    shows_phrase_ends: bool = False

    def selected_places(self, melody: Melody) -> frozenset[int]:
        return self.rests.union(melody.note_places[note] for note in self.selected)


def paint_marks(
    painter: QPainter, palette: QPalette, melody: Melody, line: Line, marks: NoteMarks
) -> None:
    """They go under the engraving, so they hide no note."""
    space, paper, ink = line.scale.space, palette.base().color(), palette.text().color()
    accent = palette.color(QPalette.ColorGroup.Active, QPalette.ColorRole.Highlight)

    def runs_of(places: Set[int]) -> Iterator[list[Head]]:
        heads = (h for h in line.heads if h.place in places or melody.events[h.place].pitch)
        grouped = groupby(heads, lambda head: head.place in places)
        return (list(run) for is_marked, run in grouped if is_marked)

    def runs(notes: frozenset[int]) -> Iterator[list[Head]]:
        return runs_of({melody.note_places[note] for note in notes})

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
    for run in runs_of(marks.selected_places(melody)):
        frame(run)
    if marks.focus is not None:
        painter.setPen(QPen(ink, 1, Qt.PenStyle.DotLine))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for run in runs_of({marks.focus}):
            frame(run)
    colour = changed_colour(is_dark(palette))
    painter.setPen(QPen(colour, space / 5))
    painter.setBrush(blended(paper, colour, _CHANGED_WASH))
    for head in (head for run in runs(marks.changed) for head in run):
        radius = head.box.width() / 2 + _RING * space
        painter.drawEllipse(head.box.center(), radius, radius)
    if marks.shows_phrase_ends:
        _paint_phrase_ends(painter, palette, melody, line)
    if marks.caret is not None:
        _paint_caret(painter, accent, melody, line, marks.caret)
    if marks.shadow and marks.shadow.line is line:
        _paint_shadow(painter, blended(paper, accent, 0.7), marks.shadow)


def _last_head(line: Line, place: int) -> Head | None:
    """Unless the event ends on another line."""
    head = next((head for head in reversed(line.heads) if head.place == place), None)
    return None if line.tied_on and head is line.heads[-1] else head


def _paint_phrase_ends(painter: QPainter, palette: QPalette, melody: Melody, line: Line) -> None:
    """A flag after the note: hollow and on a dotted pole where Doinu guessed."""
    space, is_guess = line.scale.space, melody.phrases_guessed
    colour = (palette.placeholderText() if is_guess else palette.accent()).color()
    painter.setBrush(palette.base().color() if is_guess else colour)
    for place in {head.place for head in line.heads if melody.events[head.place].ends_phrase}:
        if head := _last_head(line, place):
            top = QPointF(head.box.right() + 1.2 * space, line.staff.top() - 1.6 * space)
            style = Qt.PenStyle.DotLine if is_guess else Qt.PenStyle.SolidLine
            painter.setPen(QPen(colour, 1.2, style))
            painter.drawLine(top, QPointF(top.x(), line.staff.center().y()))
            painter.setPen(QPen(colour, 1.2))
            side = _FLAG * space
            painter.drawPolygon([top, top + QPointF(-side, side / 2), top + QPointF(0, side)])


def _paint_caret(painter: QPainter, colour: QColor, melody: Melody, line: Line, place: int) -> None:
    space = line.scale.space
    if place == len(melody.events):
        head = _last_head(line, place - 1)
        x = head.box.right() + 2 * _CARET_GAP * space if head else None
    else:
        head = next((head for head in line.heads if head.place == place), None)
        is_continued = line.tied_from and head is line.heads[0]
        x = head.box.left() - _CARET_GAP * space if head and not is_continued else None
    if x is not None:
        box = QRectF(x, line.staff.top() - space, 3 * space, line.staff.height() + 2 * space)
        wash = QColor(colour)
        wash.setAlphaF(_SELECTED_WASH)
        painter.fillRect(box, wash)
        box.setWidth(space / 3)
        painter.fillRect(box, colour)


def _paint_shadow(painter: QPainter, colour: QColor, shadow: Shadow) -> None:
    line, x, steps = shadow
    space, middle = line.scale.space, line.staff.center().y()
    painter.setPen(QPen(colour, 1))
    for ledger in range(6, abs(steps) + 1, 2):
        y = middle - (ledger if steps > 0 else -ledger) * space / 2
        painter.drawLine(QPointF(x - space, y), QPointF(x + space, y))
    painter.setBrush(colour)
    painter.drawEllipse(QPointF(x, middle - steps * space / 2), 0.62 * space, 0.45 * space)
