"""A score whose notes can be selected, with the pointer or the keyboard.

It only reports what the user chose, as places in `Melody.events`. Its owner shows the selection,
through `mark`.
"""

from bisect import bisect_left
from collections.abc import Sequence
from math import inf

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication

from ...core.music.melody import Melody
from ..names import duration_name, pitch_name
from ..widgets.announcing import announce
from .engraving import Head
from .pointing import is_in_column, nearest_head
from .sheet import Placed
from .view import ScoreView

SHIFT, CONTROL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier
_BY_TAB = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)


class SelectableScore(ScoreView):
    selected = Signal(object)  # a frozenset of places, perhaps empty
    play_requested = Signal(int)  # from a note
    menu_requested = Signal(QPoint, object, object)  # on the screen; a label and a place, or None

    def __init__(self, *, is_editable: bool = False) -> None:
        """Where it is editable, rests can be selected too, and a plain click selects."""
        super().__init__()
        self._is_editable = is_editable
        self._pressed: QPointF | None = None
        self.is_selecting = False  # by a drag
        self._earlier: frozenset[int] = frozenset()  # what a drag with Ctrl adds to
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    @property
    def selected_places(self) -> frozenset[int]:
        return self.marks.selected_places(self._melody)

    def set_melody(self, melody: Melody | None) -> None:
        self._anchor: int | None = None
        self._focus = 0  # the end of the selection that moves
        super().set_melody(melody)

    def head_near(self, point: QPointF) -> tuple[Placed, Head] | None:
        """However far it is, on the line that the point is level with."""
        y = min(max(point.y(), 0), self._sheet.height - 1)
        for placed in self._sheet.lines_between(y, y):
            events = self._melody.events
            heads = [h for h in placed.line.heads if self._is_editable or events[h.place].pitch]
            if heads:
                return placed, nearest_head(heads, point)
        return None

    def head_of(self, place: int) -> tuple[Placed, Head]:
        placed = self.line_of(place)
        return placed, next(head for head in placed.line.heads if head.place >= place)

    def heads_of(self, place: int) -> list[Head]:
        """Of a note that is tied, or of a rest that is written as several."""
        self.head_of(place)
        lines = self._sheet.lines_between(0, inf)
        return [head for placed in lines for head in placed.line.heads if head.place == place]

    def is_on_band(self, point: QPointF) -> bool:
        return self._under(point)[0] is not None

    def is_in_sight(self, first: int, last: int) -> bool:
        """Whether a line with any of those events is wholly in view."""
        self._settle()
        sight = self._sight
        return any(
            sight.top() <= y <= sight.bottom() - line.height
            and line.heads[0].place <= last
            and line.heads[-1].place >= first
            for line, y, _, _ in self._sheet.lines_between(sight.top(), sight.bottom())
        )

    def reveal(self, place: int) -> None:
        placed, head = self.head_of(place)
        height = placed.bottom - placed.top
        self.cursor_moved.emit(QRectF(head.box.left(), placed.top, head.box.width(), height))

    def follow_selection(self) -> None:
        """An edit or a menu may have selected something else since."""
        places = self.selected_places
        if places and self._focus not in places:
            self._anchor, self._focus = min(places), max(places)
        elif len(places) == 1:
            self._anchor = self._focus

    def forget_press(self) -> None:
        """The drag that began here does something other than select."""
        self._pressed = None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed, self.is_selecting = None, False
        if event.button() != Qt.MouseButton.LeftButton:
            return
        self.mark(focus=None)
        band, _ = self._under(event.position())
        if band and event.modifiers() & (SHIFT | CONTROL):
            notes = self._melody.note_places[slice(*band.span)]
            self._anchor, self._focus = notes[0], notes[-1]
            self.selected.emit(self.selected_places | self._between(notes[0], notes[-1]))
        elif band:
            super().mousePressEvent(event)
        elif near := self.head_near(event.position()):
            self.follow_selection()
            place, self._pressed = near[1].place, event.position()
            self._earlier = self.selected_places if event.modifiers() & CONTROL else frozenset()
            if self._anchor is None or not event.modifiers() & SHIFT:
                self._anchor = place
            self._focus = place
            if event.modifiers() & SHIFT:
                self.is_selecting = True
                self._extend_to(place)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None:
            super().mouseMoveEvent(event)
            return
        moved = (event.position() - self._pressed).manhattanLength()
        self.is_selecting |= moved >= QApplication.startDragDistance()
        if self.is_selecting and (near := self.head_near(event.position())):
            self._extend_to(near[1].place)
            if not self.visibleRegion().contains(event.position().toPoint()):
                self.reveal(near[1].place)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, None
        if pressed is None or self.is_selecting:
            return
        if event.modifiers() & CONTROL:
            self.selected.emit(self.selected_places ^ {self._focus})
            return
        place = self._place_at(pressed)
        selects = self._is_editable and place is not None
        self.selected.emit(frozenset({place} if selects else ()))
        if place is not None and self._melody.events[place].pitch:
            self.note_clicked.emit(bisect_left(self._melody.note_places, place))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.follow_selection()
        key, places, has_selection = Qt.Key, self._places, bool(self.selected_places)
        at, step = bisect_left(places, self._focus), int(has_selection)
        moves: dict[int, int] = {
            key.Key_Left: at - step,  # the first press takes the note that has the focus
            key.Key_Right: at + step,
            key.Key_Home: 0,
            key.Key_End: len(places),
        }
        if places and event.key() in moves:
            place = places[min(max(moves[event.key()], 0), len(places) - 1)]
            if not event.modifiers() & SHIFT:
                self._anchor = place
            elif self._anchor is None or not has_selection:
                self._anchor = self._focus
            self._earlier = frozenset()
            self._extend_to(place)
            self.mark(focus=place)
            self.reveal(place)
            self.describe(place)
        elif places and event.key() in (key.Key_Return, key.Key_Enter):
            self.play_requested.emit(bisect_left(self._melody.note_places, self._focus))
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        point = QPointF(event.pos())
        band, place = self._under(point)[0], self._place_at(point)
        if event.reason() == QContextMenuEvent.Reason.Keyboard:
            band, place = None, None if self.selected_places else self._focused_place()
        self.menu_requested.emit(event.globalPos(), band.pattern.label if band else None, place)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() in _BY_TAB:
            self.follow_selection()
            self.mark(focus=self._focused_place())

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.mark(focus=None)

    def describe(self, place: int) -> None:
        """To a screen reader."""
        note, index = self._melody.events[place], bisect_left(self._melody.note_places, place)
        name = pitch_name(note.pitch) if note.pitch else self.tr("Rest")
        words = [name, duration_name(note.duration)]
        if note.pitch and index in self.marks.locked:
            words.append(self.tr("locked"))
        if note.pitch and index in self.marks.changed:
            words.append(self.tr("changed"))
        announce(self, ", ".join(words))

    @property
    def _places(self) -> Sequence[int]:
        """Those that can be selected."""
        return range(len(self._melody.events)) if self._is_editable else self._melody.note_places

    def _focused_place(self) -> int | None:
        return next((place for place in self._places if place >= self._focus), None)

    def _place_at(self, point: QPointF) -> int | None:
        if near := self.head_near(point):
            placed, head = near
            if is_in_column(placed.line, head, point - QPointF(0, placed.y)):
                return head.place
        return None

    def _between(self, first: int, last: int) -> frozenset[int]:
        places = self._places
        return frozenset(places[bisect_left(places, first) : bisect_left(places, last + 1)])

    def _extend_to(self, place: int) -> None:
        self._focus = place
        ends = sorted((place if self._anchor is None else self._anchor, place))
        self.selected.emit(self._earlier | self._between(*ends))
