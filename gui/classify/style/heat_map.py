"""A matrix of shares as coloured cells: the first move by row, and the next by column."""

from itertools import product

import numpy as np
from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from ....core.classification.clusters.matrices import Floats, Kind
from ...score.colours import blended
from ...widgets.controls import plain_tip

_SIDE, _AXIS = 136, 16  # pixels
_ARROWS = "⇊↓=↑⇈"


class HeatMap(QWidget):
    def __init__(self, kind: Kind, name: str) -> None:
        super().__init__()
        self._kind, self._cell = kind, (_SIDE - _AXIS) / kind.size
        self.shares: Floats = np.zeros((kind.size, kind.size))
        self._fullest = 1.0
        self.setFixedSize(_SIDE, _SIDE)
        self.setAccessibleName(name)

    def show_shares(self, shares: Floats, fullest: float) -> None:
        """`fullest` gets the whole colour, so that maps side by side can be compared."""
        self.shares, self._fullest = shares, fullest
        commonest = (divmod(int(each), len(shares)) for each in np.argsort(-shares, None)[:3])
        self.setAccessibleDescription(" ".join(self._words(*cell) for cell in commonest))
        self.update()

    def event(self, event: QEvent) -> bool:
        if not (isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip):
            return super().event(event)
        row, column = (int((at - _AXIS) // self._cell) for at in (event.y(), event.x()))
        text = self._words(row, column) if min(row, column) >= 0 else ""
        QToolTip.showText(event.globalPos(), plain_tip(text), self)
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, cell, places = self.palette(), self._cell, range(self._kind.size)
        is_contour = self._kind is Kind.CONTOUR
        with QPainter(self) as painter:
            painter.fillRect(_AXIS - 1, _AXIS - 1, _SIDE, _SIDE, palette.midlight())
            for row, column in product(places, places):
                depth = (self.shares[row, column] / self._fullest) ** 0.5
                area = QRectF(_AXIS + column * cell, _AXIS + row * cell, cell - 1, cell - 1)
                colour = blended(palette.base().color(), palette.accent().color(), depth)
                painter.fillRect(area, colour)
            font = painter.font()
            font.setPixelSize(12 if is_contour else 9)
            painter.setFont(font)
            painter.setPen(palette.placeholderText().color())
            flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
            for place in places[:: 1 if is_contour else 2]:
                text, at = _ARROWS[place] if is_contour else str(place), _AXIS + place * cell
                painter.drawText(QRectF(at, 0, cell, _AXIS), flags, text)
                painter.drawText(QRectF(0, at, _AXIS, cell), flags, text)

    def _words(self, row: int, column: int) -> str:
        return self.tr("{first}, then {second}: {share:.1%}.").format(
            first=self._move(row), second=self._move(column), share=self.shares[row, column]
        )

    def _move(self, place: int) -> str:
        same = self.tr("Same note")
        if self._kind is Kind.CONTOUR:
            down, up = self.tr("Step down"), self.tr("Step up")
            return (self.tr("Leap down"), down, same, up, self.tr("Leap up"))[place]
        if not place:
            return self.tr("Same note or octave")
        return self.tr("{up} up or {down} down in semitones").format(up=place, down=12 - place)
