"""A choice among a few options, all in view."""

from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from PySide6.QtWidgets import QFrame, QSizePolicy, QToolButton

from .controls import row, styled

T = TypeVar("T")


class Segments(QFrame, Generic[T]):
    def __init__(self, options: Mapping[T, str], on_choice: Callable[[T], object]) -> None:
        super().__init__()
        self._buttons: dict[T, QToolButton] = {}
        for value, text in options.items():
            button = self._buttons[value] = styled(QToolButton(), "segment")
            button.setText(text)
            button.setCheckable(True)
            button.setAutoExclusive(True)
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            button.toggled.connect(lambda on, value=value: on and on_choice(value))
        styled(self, "segments").setLayout(row(*self._buttons.values(), spacing=2, margins=(2, 2)))

    def choose(self, value: T) -> None:
        self._buttons[value].setChecked(True)
