"""The place of the variations: their list, or an invitation to make some."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from ..widgets.controls import STRETCH, column, holding, label, primary_button, row
from ..widgets.deferred import Deferred
from ..widgets.notice import Notice
from ..workspace import Workspace


class VariationsPanel(QWidget):
    def __init__(self, work: Workspace, generate: QAction, plots: QAction) -> None:
        super().__init__()
        self._work = work
        self._plots = plots
        conflict = Notice("alarm", lambda: work.document.conflict.set(""))
        self._list = Deferred(self._build_list)
        self._empty = self._invitation(generate)
        self.setLayout(column(conflict, self._list, self._empty, spacing=6))
        work.document.conflict.watch(conflict.tell)
        work.document.state.watch_part(lambda state: bool(state.takes), self._show)

    def complete(self) -> None:
        self._list.fill()

    def give_way(self, is_covered: bool) -> None:
        """To a bar that floats over the invitation, which would show in pieces around it."""
        self._words.setHidden(is_covered)

    def _build_list(self) -> QWidget:
        from .variation_list import VariationList  # not needed for the first score

        return VariationList(self._work, self._plots)

    def _invitation(self, generate: QAction) -> QWidget:
        words = self.tr(
            "A variation has new notes, but keeps the patterns marked above, "
            "the rests and the words."
        )
        text = column(
            STRETCH,
            label(self.tr("No variations yet"), "heading"),
            label(words, "quiet", wrap=True),
            STRETCH,
            spacing=2,
        )
        layout = row(text, primary_button(generate, "generate"), spacing=16, margins=(18, 12))
        layout.setStretch(0, 1)
        self._words = holding(layout)
        policy = self._words.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self._words.setSizePolicy(policy)
        return holding(column(self._words), "empty")

    def _show(self, has_takes: bool) -> None:
        self._empty.setHidden(has_takes)
        self._list.setVisible(has_takes)
