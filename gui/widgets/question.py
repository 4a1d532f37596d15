"""The question before something is lost for good."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget


def ask_before(window: QWidget, question: str, verb: str, act: Callable[[], object]) -> None:
    """Call `act` if the user picks `verb`. Enter and Escape both cancel."""
    from PySide6.QtWidgets import QMessageBox  # slow to build, and not needed for the first score

    box = QMessageBox(QMessageBox.Icon.Warning, "Doinu", "", parent=window)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(question)
    go_on = box.addButton(verb, QMessageBox.ButtonRole.DestructiveRole)
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
    box.finished.connect(lambda: box.clickedButton() is go_on and act())
    box.open()
