"""A line of text that acts when it is clicked, or pressed from the keyboard."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QLabel

from .controls import plain_tip, styled


class LinkLabel(QLabel):
    activated = Signal()

    def __init__(self, tip: str) -> None:
        super().__init__()
        styled(self, "facts").setTextFormat(Qt.TextFormat.PlainText)
        self.setToolTip(plain_tip(tip))
        self.setAccessibleDescription(tip)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.activated.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.activated.emit()
        else:
            super().keyPressEvent(event)
