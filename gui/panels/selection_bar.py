"""The buttons for selected notes. They float over the scores, so that no note moves in a drag."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QFrame

from ..document import Document
from ..names import tune_name
from ..note_actions import NoteActions
from ..state import Selection
from ..widgets.actions import action_button
from ..widgets.controls import primary_button, row, styled
from ..widgets.elided import ElidedLabel
from .variations import VariationsPanel

WIDEST_TEXT = 240  # pixels


class SelectionBar(QFrame):
    def __init__(self, document: Document, actions: NoteActions, over: VariationsPanel) -> None:
        super().__init__(over)
        self._document = document
        self._over = over
        self._text = ElidedLabel("strong")
        self._text.setMaximumWidth(WIDEST_TEXT)
        layout = row(
            self._text,
            action_button(actions.play, with_text=False),
            action_button(actions.lock),
            action_button(actions.unlock),
            action_button(actions.relate),
            primary_button(actions.vary, "generate"),
            action_button(actions.clear, with_text=False),
            spacing=6,
        )
        layout.setContentsMargins(14, 3, 8, 3)
        styled(self, "floating").setLayout(layout)
        self.setAccessibleName(self.tr("Selection"))
        over.installEventFilter(self)
        document.selection.watch(self._show)
        document.caret.watch(lambda _: self._show(document.selection.value))
        document.state.watch_part(lambda s: s.names, lambda _: self._show(document.selection.value))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _show(self, selection: Selection | None) -> None:
        if self._document.caret.value is not None:
            selection = None  # in note input, each new note is selected
        if selection:
            count = len(selection.notes)
            text = self.tr("1 note of {tune}") if count == 1 else self.tr("{count} notes of {tune}")
            name = tune_name(self._document.state.value, selection.tune)
            self._text.setText(text.format(count=count, tune=name))
            self._place()
        self.setVisible(selection is not None)
        self._over.give_way(selection is not None)

    def _place(self) -> None:
        self.adjustSize()
        room = self._over.size() - self.size()
        self.move(room.width() // 2, room.height())
