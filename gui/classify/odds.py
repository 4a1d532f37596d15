"""The likeliest classes, each with a bar."""

from collections.abc import Mapping
from itertools import islice

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QProgressBar, QWidget

from ..widgets.controls import label
from ..widgets.elided import ElidedLabel

SHOWN = 5


class Odds(QWidget):
    def __init__(self) -> None:
        super().__init__()
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(4)
        grid.setColumnStretch(0, 3)
        grid.setColumnStretch(1, 2)
        self._rows = [
            (ElidedLabel(""), QProgressBar(textVisible=False), label()) for _ in range(SHOWN)
        ]
        for line, (name, bar, share) in enumerate(self._rows):
            grid.addWidget(name, line, 0)
            grid.addWidget(bar, line, 1, Qt.AlignmentFlag.AlignVCenter)
            grid.addWidget(share, line, 2, Qt.AlignmentFlag.AlignRight)

    def show_odds(self, probabilities: Mapping[str, float]) -> None:
        for line, widgets in enumerate(self._rows):
            for widget in widgets:
                widget.setVisible(line < len(probabilities))
        likeliest = islice(probabilities.items(), SHOWN)
        for (name, bar, share), (text, value) in zip(self._rows, likeliest, strict=False):
            name.setText(text)
            bar.setAccessibleName(text)
            bar.setValue(round(100 * value))
            # A few hundred test pieces can show no answer to be certain or impossible.
            share.setText(">99%" if value > 0.99 else "<1%" if value < 0.01 else f"{value:.0%}")
