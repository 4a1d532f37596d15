"""A slider between two opposites, for one of the natural method's settings."""

from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSlider, QWidget

from ...core.generation.settings import GenerationSettings
from ..document import Document
from ..widgets.controls import STRETCH, column, label, link_button, plain_tip, row, show_value

STEPS = 20


class Leaning(QWidget):
    def __init__(
        self,
        document: Document,
        setting: Literal["distance", "adventure"],
        name: str,
        ends: tuple[str, str],
        tip: str,
    ) -> None:
        super().__init__()
        self._document = document
        self._setting = setting
        self._default: float = getattr(GenerationSettings(), setting)
        self._slider = QSlider(Qt.Orientation.Horizontal)
        self._slider.setAccessibleName(name)
        self._slider.setToolTip(plain_tip(tip))
        self._slider.setRange(0, STEPS)
        self._slider.setPageStep(STEPS // 4)
        self._slider.valueChanged.connect(self._move_to)
        self._slider.sliderPressed.connect(document.end_gesture)
        self._slider.sliderReleased.connect(document.end_gesture)
        self._step = self.tr("Change {name}").format(name=name)
        self._reset = link_button(
            self.tr("Reset"),
            self.tr("Reset: {name}").format(name=name),
            lambda: document.steer(self._step, **{setting: self._default}),
        )
        policy = self._reset.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self._reset.setSizePolicy(policy)
        low, high = (label(end, tip=tip) for end in ends)
        self.setLayout(
            column(
                row(low, STRETCH, self._reset, STRETCH, high, spacing=0), self._slider, spacing=0
            )
        )
        document.state.watch_part(lambda state: getattr(state.generation, setting), self._show)

    def _show(self, value: float) -> None:
        show_value(self._slider, round(value * STEPS))
        self._reset.setVisible(value != self._default)

    def _move_to(self, stop: int) -> None:
        value = self._default if stop == round(self._default * STEPS) else stop / STEPS
        self._document.steer(self._step, gesture=self._setting, **{self._setting: value})
