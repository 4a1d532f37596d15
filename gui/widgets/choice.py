"""A drop-down whose entries stand for values."""

from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox

T = TypeVar("T")


class Choice(QComboBox, Generic[T]):
    def __init__(
        self, name: str, options: Mapping[T, str], on_choice: Callable[[T], object]
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMaxVisibleItems(18)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.offer(options)
        self.activated.connect(lambda index: on_choice(self._values[index]))

    @property
    def value(self) -> T:
        return self._values[self.currentIndex()]

    def offer(self, options: Mapping[T, str]) -> None:
        self._values = list(options)
        self.clear()
        self.addItems(list(options.values()))

    def choose(self, value: T) -> None:
        """Follow the document without reporting a change back to it."""
        self.setCurrentIndex(self._values.index(value) if value in self._values else -1)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling the panel must not change what passes under the pointer
