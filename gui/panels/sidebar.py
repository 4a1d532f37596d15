"""The panels beside the score: one above the other where they fit, else one at a time."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QWidget

from ..remembered import recalled_text, remember
from ..widgets.controls import column, holding, label, rule, scrolling, styled
from ..widgets.segments import Segments

WIDTH_IN_DIGITS = 51  # so that it grows with the system's font
LINES_FOR_ALL = 50  # of text: the height at which the panels fit together
MARGIN = 14


class Sidebar(QFrame):
    def __init__(self, panels: Mapping[str, QWidget]) -> None:
        """The first panel takes whatever height is spare."""
        super().__init__()
        self._panels = list(panels.values())
        self._chosen = self._panels[0]
        self._all_fit = True
        self._switch = Segments({panel: name for name, panel in panels.items()}, self._choose)
        self._top = holding(column(self._switch))
        self._top.setContentsMargins(MARGIN, 10, MARGIN, 0)
        self._headings: list[QWidget] = []
        body = column(spacing=10, margins=(MARGIN, 10))
        for name, panel in panels.items():
            if not self._headings:
                self._headings.append(label(name, "title"))
            else:
                self._headings.append(holding(column(rule(), label(name, "title"), spacing=10)))
            body.addWidget(self._headings[-1])
            body.addWidget(panel, stretch=panel is self._chosen)
        area = scrolling(holding(body))
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # it scrolls to whatever Tab reaches inside
        styled(self, "sidebar").setLayout(column(self._top, area, spacing=0))
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * WIDTH_IN_DIGITS))
        places = {str(place): panel for place, panel in enumerate(self._panels)}
        self.reveal(places.get(recalled_text("layout/sidebar"), self._chosen))

    def reveal(self, panel: QWidget) -> None:
        self._switch.choose(panel)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._all_fit = self.height() >= LINES_FOR_ALL * self.fontMetrics().height()
        self._choose(self._chosen)

    def hideEvent(self, event: QHideEvent) -> None:
        remember("layout/sidebar", str(self._panels.index(self._chosen)))

    def _choose(self, chosen: QWidget) -> None:
        self._chosen = chosen
        self._top.setHidden(self._all_fit)
        for heading, panel in zip(self._headings, self._panels, strict=True):
            heading.setHidden(not self._all_fit)
            panel.setHidden(not self._all_fit and panel is not chosen)
