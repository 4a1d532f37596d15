"""Lets the user type into a long list of tunes, to find one by its number or any of its words."""

from PySide6.QtCore import QEvent, QObject, QStringListModel, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QCompleter

from ...core.library.folding import folded


class TuneSearch(QObject):
    def __init__(self, box: QComboBox) -> None:
        super().__init__(box)
        self._box = box
        box.setEditable(True)
        box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        box.setCompleter(None)  # type: ignore[arg-type]
        edit = box.lineEdit()
        assert edit
        self._edit = edit
        edit.setPlaceholderText(self.tr("Type a title or a number"))
        edit.textEdited.connect(self._search)
        box.currentIndexChanged.connect(self._show_start)
        self._found = QStringListModel(self)
        self._completer = QCompleter(self._found, self, maxVisibleItems=box.maxVisibleItems())
        self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self._completer.setWidget(box)
        self._completer.activated.connect(self._choose)
        box.installEventFilter(self)

    def end(self) -> None:
        """The box is a plain list again. Its field goes at once, so nothing may reach for it."""
        self._box.removeEventFilter(self)
        self._box.currentIndexChanged.disconnect(self._show_start)
        self._box.setEditable(False)
        self.deleteLater()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn and not self._edit.isModified():
            QTimer.singleShot(0, self._edit, self._edit.selectAll)  # after the click has placed it
        is_escape = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape
        popup = self._completer.popup()
        if is_escape or (
            event.type() == QEvent.Type.FocusOut and not (popup and popup.isVisible())
        ):
            self._edit.setText(self._box.itemText(self._box.currentIndex()))
            self._show_start()
        return False

    def _show_start(self) -> None:
        self._edit.setCursorPosition(0)

    def _search(self, text: str) -> None:
        words = folded(text).split()
        titles = map(self._box.itemText, range(self._box.count()))
        found = [title for title in titles if all(word in folded(title) for word in words)]
        self._found.setStringList(found)
        self._completer.complete()
        if popup := self._completer.popup():
            popup.setCurrentIndex(self._completer.completionModel().index(0, 0))

    def _choose(self, title: str) -> None:
        index = self._box.findText(title)
        self._box.setCurrentIndex(index)
        self._edit.setText(title)
        self._edit.selectAll()
        self._box.activated.emit(index)
