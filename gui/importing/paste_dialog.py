"""The dialog into which ABC is pasted. It stays open until its text can be read."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPlainTextEdit, QWidget

from ..widgets.actions import action
from ..widgets.controls import column, label
from ..widgets.notice import Notice

# Takes the text, what to do once it is open, and how to tell why it is not.
Read = Callable[[str, Callable[[], object], Callable[[str], object]], object]

_EXAMPLE = "X:1\nT:…\nM:3/4\nL:1/8\nK:G\nD2 | G3 A B2 | d4 c2 | …"


class PasteDialog(QDialog):
    def __init__(self, text: str, read: Read, window: QWidget) -> None:
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(self.tr("Paste ABC"))
        self._read = read
        self._box = box = QPlainTextEdit(text, tabChangesFocus=True, placeholderText=_EXAMPLE)
        box.setAccessibleName(self.tr("ABC text"))
        box.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self._problem = Notice("alarm")
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self._open = buttons.addButton(self.tr("Open"), buttons.ButtonRole.AcceptRole)
        self._open.setDefault(True)
        self._open.clicked.connect(self._try)
        buttons.rejected.connect(self.reject)
        self.addAction(action(self, "", self._open.click, "Ctrl+Return", "Ctrl+Enter"))
        box.textChanged.connect(self._follow_text)
        hint = label(self.tr("One tune or several, in ABC. Ctrl+Enter opens them."), "quiet")
        self.setLayout(column(hint, box, self._problem, buttons, margins=(12, 12)))
        self.resize(640, 440)
        self._follow_text()
        box.setFocus()

    def _follow_text(self) -> None:
        self._open.setEnabled(bool(self._box.toPlainText().strip()))

    def _try(self) -> None:
        self._problem.tell()
        self._read(self._box.toPlainText(), self.accept, self._problem.tell)
