"""A small piano keyboard on which keys are switched on and off."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
)
from PySide6.QtWidgets import QToolTip, QWidget

from ...core.music.pitch import Pitch, fifths_of
from .announcing import announce

WHITE_KEYS = [pitch for pitch in range(128) if pitch % 12 in (0, 2, 4, 5, 7, 9, 11)]
FEWEST_SHOWN, MOST_SHOWN = 15, 24  # white keys
OCTAVE = 7  # white keys
KEY_HEIGHT, CAPTION_HEIGHT = 62, 15
IVORY, EBONY, OUTLINE = QColor("#fbfbfd"), QColor("#2a2d35"), QColor("#8b91a0")
CHOSEN_IVORY, CHOSEN_EBONY = QColor("#aab4ff"), QColor("#4655c9")


class Piano(QWidget):
    toggled = Signal(int)

    def __init__(self, name_of: Callable[[int], str]) -> None:
        super().__init__()
        self._name_of = name_of
        self._chosen: frozenset[int] = frozenset()
        self._dotted: frozenset[int] = frozenset()
        self._first = WHITE_KEYS.index(60)
        self._shown = FEWEST_SHOWN
        self._focused = 60
        self.setFixedHeight(KEY_HEIGHT + CAPTION_HEIGHT)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def set_chosen(self, pitches: frozenset[int]) -> None:
        self._chosen = pitches
        self.update()

    def centre_on(self, pitches: frozenset[int]) -> None:
        """Put a dot on these keys, and bring them into view."""
        self._dotted = pitches
        if not pitches:
            self.update()
            return
        self._focused = min(pitches)
        low = sum(white < min(pitches) for white in WHITE_KEYS)
        high = sum(white <= max(pitches) for white in WHITE_KEYS)
        self._shown = min(max(high - low + 2, FEWEST_SHOWN), MOST_SHOWN)
        self._scroll_to((low + high - self._shown) // 2)

    def scroll_octaves(self, octaves: int) -> None:
        self._scroll_to(self._first + octaves * OCTAVE)
        self._focused = min(max(self._focused, min(self.keys_in_view())), max(self.keys_in_view()))

    def keys_in_view(self) -> dict[int, QRectF]:
        """The keys in view, the black ones last."""
        whites = WHITE_KEYS[self._first : self._first + self._shown]
        width = (self.width() - 1) / len(whites)
        keys = {
            pitch: QRectF(0.5 + place * width, 0.5, width, KEY_HEIGHT - 1)
            for place, pitch in enumerate(whites)
        }
        for pitch in range(whites[0], whites[-1]):
            if pitch not in keys:
                left = keys[pitch - 1].right() - 0.32 * width
                keys[pitch] = QRectF(left, 0.5, 0.64 * width, 0.6 * KEY_HEIGHT)
        return keys

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(1 if self.isEnabled() else 0.4)
            font = painter.font()
            font.setPixelSize(10)
            painter.setFont(font)
            for pitch, rect in self.keys_in_view().items():
                self._paint_key(painter, pitch, rect)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        pitch = self._key_at(event.position())
        if pitch is not None and event.button() == Qt.MouseButton.LeftButton:
            self._focused = pitch
            self.toggled.emit(pitch)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key
        moves = {key.Key_Left: -1, key.Key_Right: 1, key.Key_Down: -12, key.Key_Up: 12}
        if event.key() in (key.Key_Space, key.Key_Return, key.Key_Enter):
            self.toggled.emit(self._focused)
        elif event.key() in moves:
            self._focus_on(min(max(self._focused + moves[key(event.key())], 0), 127))
        else:
            super().keyPressEvent(event)
            return
        announce(self, self._describe(self._focused))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            pitch = self._key_at(QPointF(event.pos()))
            QToolTip.showText(event.globalPos(), "" if pitch is None else self._describe(pitch))
            return True
        return super().event(event)

    def _paint_key(self, painter: QPainter, pitch: int, rect: QRectF) -> None:
        is_white = pitch in WHITE_KEYS
        plain, chosen = (IVORY, CHOSEN_IVORY) if is_white else (EBONY, CHOSEN_EBONY)
        ink = EBONY if is_white else IVORY
        painter.setPen(OUTLINE if is_white else EBONY)
        painter.setBrush(chosen if pitch in self._chosen else plain)
        painter.drawRoundedRect(rect, 2, 2)
        if pitch in self._dotted:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(ink)
            painter.drawEllipse(QPointF(rect.center().x(), rect.bottom() - 8), 2, 2)
        if pitch == self._focused and self.hasFocus():
            painter.setPen(QPen(ink, 1.5, Qt.PenStyle.DotLine))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(rect.adjusted(2, 2, -2, -2))
        if pitch % 12 == 0:
            painter.setPen(self.palette().placeholderText().color())
            caption = QRectF(rect.left(), KEY_HEIGHT, rect.width(), CAPTION_HEIGHT)
            flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
            painter.drawText(caption, flags, str(Pitch(pitch, fifths_of("C"))))

    def _key_at(self, point: QPointF) -> int | None:
        keys = reversed(self.keys_in_view().items())
        return next((pitch for pitch, rect in keys if rect.contains(point)), None)

    def _focus_on(self, pitch: int) -> None:
        self._focused = pitch
        while pitch not in self.keys_in_view():
            self._scroll_to(self._first + (1 if pitch > WHITE_KEYS[self._first] else -1))
        self.update()

    def _scroll_to(self, first: int) -> None:
        self._first = min(max(first, 0), len(WHITE_KEYS) - self._shown)
        self.update()

    def _describe(self, pitch: int) -> str:
        text = self.tr("{note}: allowed") if pitch in self._chosen else self.tr("{note}: left out")
        return text.format(note=self._name_of(pitch))
