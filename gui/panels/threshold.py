"""The slider that sets how surprising a repetition must be to count as a pattern."""

from bisect import bisect_left
from dataclasses import replace
from typing import Any, Literal

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSlider, QWidget

from ...core.analysis.settings import DEFAULT_THRESHOLD
from ..document import Document
from ..widgets.controls import STRETCH, column, label, link_button, plain_tip, row, show_value

Setting = Literal["melodic_threshold", "rhythmic_threshold"]
# Fine where most patterns come and go, and coarse where only whole repeated phrases are left.
STOPS = (
    *(halves / 2 for halves in range(2, 40)),
    *range(20, 40),
    *range(40, 100, 5),
    *range(100, 201, 20),
)


class Threshold(QWidget):
    def __init__(self, document: Document, setting: Setting, name: str) -> None:
        super().__init__()
        self._document = document
        self._setting = setting
        self._slider = QSlider(Qt.Orientation.Horizontal)
        self._slider.setAccessibleName(name)
        self._slider.setRange(0, len(STOPS) - 1)
        self._slider.setPageStep(5)
        self._slider.valueChanged.connect(lambda stop: self._set(STOPS[stop]))
        self._slider.sliderPressed.connect(document.end_gesture)
        self._slider.sliderReleased.connect(document.end_gesture)
        self._value = link_button("", self.tr("Reset: {name}").format(name=name), self._reset)
        tip = self.tr(
            "The interest threshold: how unlikely a repetition must be to arise by chance. "
            "Click to go back to {default:g}."
        )
        self._value.setToolTip(plain_tip(tip.format(default=DEFAULT_THRESHOLD)))
        # A constant width spares the panel a new layout at every step of a drag.
        self._value.setFixedWidth(48)
        more = label(self.tr("More patterns"), "small")
        fewer = label(self.tr("Fewer patterns"), "small")
        self.setLayout(
            column(self._slider, row(more, STRETCH, self._value, STRETCH, fewer), spacing=0)
        )
        document.state.watch_part(lambda state: getattr(state.analysis, setting), self._show)

    def _show(self, threshold: float) -> None:
        show_value(self._slider, bisect_left(STOPS, threshold))
        self._value.setText(f"{threshold:g}")

    def _reset(self) -> None:
        self._document.end_gesture()
        self._set(DEFAULT_THRESHOLD)
        self._document.end_gesture()

    def _set(self, threshold: float) -> None:
        changes: dict[str, Any] = {self._setting: threshold}
        state = self._document.state.value
        changed = replace(state, analysis=replace(state.analysis, **changes))
        self._document.change(self.tr("Change Threshold"), changed, gesture=self._setting)
