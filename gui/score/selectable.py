"""A score whose notes can be selected, with the pointer or the keyboard.

It only reports what the user chose. Its owner shows the selection, through `mark`.
"""

from PySide6.QtCore import QPoint, QPointF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
)
from PySide6.QtWidgets import QApplication

from ...core.music.melody import Melody
from ..names import duration_name, pitch_name
from ..widgets.announcing import announce
from .view import ScoreView

SHIFT, CONTROL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier
_BY_TAB = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)


class SelectableScore(ScoreView):
    selected = Signal(object)  # a frozenset of indexes, perhaps empty
    menu_requested = Signal(QPoint, object, object)  # on the screen; a label and a note, or None

    def __init__(self) -> None:
        super().__init__()
        self._pressed: QPointF | None = None
        self._is_drag = False
        self._earlier: frozenset[int] = frozenset()  # what a drag with Ctrl adds to
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def set_melody(self, melody: Melody | None) -> None:
        self._anchor: int | None = None
        self._caret = 0
        super().set_melody(melody)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed, self._is_drag = None, False
        if event.button() != Qt.MouseButton.LeftButton:
            return
        self.mark(caret=None)
        band, _ = self._under(event.position())
        if band and event.modifiers() & (SHIFT | CONTROL):
            self._anchor, self._caret = band.span[0], band.span[1] - 1
            self.selected.emit(self.marks.selected.union(range(*band.span)))
        elif band:
            super().mousePressEvent(event)
        elif (note := self.note_near(event.position())) is not None:
            self._pressed = event.position()
            self._earlier = self.marks.selected if event.modifiers() & CONTROL else frozenset()
            if self._anchor is None or not event.modifiers() & SHIFT:
                self._anchor = note
            self._caret = note
            if event.modifiers() & SHIFT:
                self._is_drag = True
                self._extend_to(note)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None:
            super().mouseMoveEvent(event)
            return
        moved = (event.position() - self._pressed).manhattanLength()
        self._is_drag |= moved >= QApplication.startDragDistance()
        if self._is_drag and (note := self.note_near(event.position())) is not None:
            self._extend_to(note)
            if not self.visibleRegion().contains(event.position().toPoint()):
                self.cursor_moved.emit(self.note_area(note))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, None
        if pressed is None or self._is_drag:
            return
        _, note = self._under(pressed)
        if event.modifiers() & CONTROL:
            self.selected.emit(self.marks.selected ^ {self._caret})
        else:
            self.selected.emit(frozenset())
            if note is not None:
                self.note_clicked.emit(note)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, last = Qt.Key, len(self._melody.notes) - 1
        step = int(bool(self.marks.selected))  # the first press takes the note at the caret
        moves: dict[int, int] = {
            key.Key_Left: self._caret - step,
            key.Key_Right: self._caret + step,
            key.Key_Home: 0,
            key.Key_End: last,
        }
        if last >= 0 and event.key() in moves:
            note = min(max(moves[event.key()], 0), last)
            if not event.modifiers() & SHIFT:
                self._anchor = note
            elif self._anchor is None or not self.marks.selected:
                self._anchor = self._caret
            self._earlier = frozenset()
            self._extend_to(note)
            self.mark(caret=note)
            self.cursor_moved.emit(self.note_area(note))
            self._announce(note)
        elif last >= 0 and event.key() in (key.Key_Return, key.Key_Enter):
            self.note_clicked.emit(self._caret)
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        band, note = self._under(QPointF(event.pos()))
        if event.reason() == QContextMenuEvent.Reason.Keyboard:
            band, note = None, None if self.marks.selected else self._caret
        self.menu_requested.emit(event.globalPos(), band.pattern.label if band else None, note)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() in _BY_TAB and self._melody.notes:
            self.mark(caret=self._caret)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.mark(caret=None)

    def _extend_to(self, note: int) -> None:
        self._caret = note
        first, last = sorted((note if self._anchor is None else self._anchor, note))
        self.selected.emit(self._earlier.union(range(first, last + 1)))

    def _announce(self, index: int) -> None:
        note = self._melody.notes[index]
        assert note.pitch
        words = [pitch_name(note.pitch), duration_name(note.duration)]
        if index in self.marks.locked:
            words.append(self.tr("locked"))
        if index in self.marks.changed:
            words.append(self.tr("changed"))
        announce(self, ", ".join(words))
