"""The panel right of the scores. A tab is built, and its libraries load, when first shown."""

from importlib import import_module
from typing import cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QFrame, QWidget

from ..names import tune_name
from ..panels.sidebar import MARGIN, WIDTH_IN_DIGITS
from ..remembered import recalled_text, remember
from ..widgets.controls import column, holding, icon_button, label, row, scrolling, styled
from ..widgets.elided import ElidedLabel
from ..widgets.segments import Segments
from ..workspace import Workspace

_TAB_KEY = "layout/classify-tab"


class ClassifyPanel(QFrame):
    def __init__(self, work: Workspace, shown: QAction) -> None:
        super().__init__()
        self._work = work
        self.tabs: dict[str, QWidget] = {}
        names = {
            "family": self.tr("Family"),
            "style": self.tr("Style"),
            "composer": self.tr("Composer"),
        }
        self.switch = Segments(names, self._show_tab)
        self._subject = ElidedLabel("quiet")
        close = icon_button("close", self.tr("Close the Classify panel"), shown.toggle)
        heading = row(label(self.tr("Classify"), "title"), self._subject, close)
        heading.setStretchFactor(self._subject, 1)
        top = column(heading, self.switch)
        top.setContentsMargins(MARGIN, 10, MARGIN, 0)
        self._body = column(margins=(MARGIN, 10))
        self._area = area = scrolling(holding(self._body))
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # it scrolls to whatever Tab reaches inside
        styled(self, "sidebar").setLayout(column(top, area, spacing=0))
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * WIDTH_IN_DIGITS))
        for watched in (work.document.current, work.document.state):
            watched.watch(lambda _: self._name_subject(), owner=self)
        self.switch.choose(last if (last := recalled_text(_TAB_KEY)) in names else "family")

    def _show_tab(self, name: str) -> None:
        if name not in self.tabs:
            tab = getattr(import_module(f".{name}.tab", __package__), f"{name.title()}Tab")
            self.tabs[name] = cast(QWidget, tab(self._work))
            self._body.addWidget(self.tabs[name])
        # Or Qt would hand the keyboard on to the tempo, or to a variation.
        if (focus := QApplication.focusWidget()) and self._area.isAncestorOf(focus):
            self.switch.setFocus()
        for each, widget in self.tabs.items():
            widget.setVisible(each == name)
        self._area.verticalScrollBar().setValue(0)
        remember(_TAB_KEY, name)

    def _name_subject(self) -> None:
        document = self._work.document
        tune = document.current.value
        self._subject.setText(tune_name(document.state.value, tune) if tune else "")
