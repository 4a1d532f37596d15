"""The middle of the window: the template above its variations."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QSplitter, QWidget

from ..document import Document
from ..widgets.controls import column, styled
from ..widgets.notice import Notice

GAP = 10


class Scores(QFrame):
    def __init__(self, document: Document, template: QWidget, variations: QWidget) -> None:
        super().__init__()
        problem = Notice("alarm", lambda: document.problem.set(""))
        self._splitter = QSplitter(Qt.Orientation.Vertical)
        self._splitter.setHandleWidth(GAP)
        self._splitter.setChildrenCollapsible(False)
        self._splitter.addWidget(template)
        self._splitter.addWidget(variations)
        layout = column(problem, self._splitter, spacing=GAP, margins=(GAP, GAP))
        layout.setStretchFactor(self._splitter, 1)
        styled(self, "desk").setLayout(layout)
        document.problem.watch(problem.tell)
        document.state.watch_part(lambda state: bool(state.takes), self._share_height)

    def _share_height(self, has_variations: bool) -> None:
        # Sizes beyond the room that there is are taken as proportions.
        self._splitter.setSizes([10_000, 10_000 if has_variations else 1])
