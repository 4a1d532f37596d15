"""A place for a widget that the first score need not wait for."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from .controls import column


class Deferred(QWidget):
    def __init__(self, build: Callable[[], QWidget], *, height: int = 0) -> None:
        """`height` is held meanwhile, so that its neighbours stay where they are."""
        super().__init__()
        self._build = build
        self.setMinimumHeight(height)

    def fill(self) -> None:
        if self.layout() is None:
            content = self._build()
            self.setLayout(column(content))
            self.setMinimumHeight(0)
            content.show()
