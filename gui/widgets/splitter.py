"""Panes one above another, with dividers that the arrow keys move too."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSplitter, QSplitterHandle

_STEPS = {Qt.Key.Key_Up: -24, Qt.Key.Key_Down: 24}  # pixels


class Splitter(QSplitter):
    def __init__(self, gap: int) -> None:
        super().__init__(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=gap)

    def createHandle(self) -> QSplitterHandle:
        return _Divider(self)


class _Divider(QSplitterHandle):
    def __init__(self, splitter: Splitter) -> None:
        super().__init__(splitter.orientation(), splitter)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName(self.tr("Divider"))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _STEPS.get(Qt.Key(event.key())):
            self.moveSplitter(self.y() + step)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.hasFocus():
            with QPainter(self) as painter:
                line = QRect(0, self.height() // 2 - 1, self.width(), 2)
                painter.fillRect(line, self.palette().accent())
