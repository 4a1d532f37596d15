"""The searchable list of shortcuts."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QHeaderView,
    QLineEdit,
    QMainWindow,
    QTreeWidget,
    QTreeWidgetItem,
)

from ...core.library.folding import folded
from ..widgets.controls import STRETCH, column, label, push_button, row, styled
from .gathering import Shortcut, shortcuts_of

WIDTH_IN_DIGITS = 88
SHARE_OF_SCREEN = 0.8


class ShortcutsDialog(QDialog):
    def __init__(self, window: QMainWindow) -> None:
        shortcuts = shortcuts_of(window)
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(self.tr("Keyboard Shortcuts"))
        self._shortcuts = shortcuts
        search = QLineEdit(placeholderText=self.tr("Search for a command or a key"))
        search.setAccessibleName(self.tr("Search"))
        search.textChanged.connect(self._show)
        self._list = styled(QTreeWidget(), "table")
        self._list.setAccessibleName(self.tr("Shortcuts"))
        self._list.setHeaderLabels([self.tr("Command"), self.tr("Keys")])
        self._list.setRootIsDecorated(False)
        self._list.setItemsExpandable(False)
        self._list.header().setStretchLastSection(False)
        self._list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self._list.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self._nothing = label(self.tr("No shortcut matches."), "quiet")
        buttons = row(self._nothing, STRETCH, push_button(self.tr("Close"), self.reject))
        self.setLayout(column(search, self._list, buttons, margins=(12, 12)))
        height = round(self.screen().availableSize().height() * SHARE_OF_SCREEN)
        self.resize(self.fontMetrics().horizontalAdvance("0" * WIDTH_IN_DIGITS), height)
        self._show("")

    def _show(self, query: str) -> None:
        self._list.clear()
        headings: dict[str, QTreeWidgetItem] = {}
        bold = self.font()
        bold.setBold(True)
        for shortcut in self._shortcuts:
            if all(_has(shortcut, word) for word in query.split()):
                if shortcut.place not in headings:
                    headings[shortcut.place] = QTreeWidgetItem(self._list, [shortcut.place])
                    headings[shortcut.place].setFont(0, bold)
                QTreeWidgetItem(headings[shortcut.place], [shortcut.command, shortcut.keys])
        self._list.expandAll()
        self._nothing.setVisible(not headings)


def _has(shortcut: Shortcut, word: str) -> bool:
    """Punctuation counts in keys, and not in words."""
    in_words = folded(word) in folded(f"{shortcut.place} {shortcut.command}")
    return word.casefold() in shortcut.keys.casefold() or (in_words and bool(folded(word)))
