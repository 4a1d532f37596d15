"""The question before something is lost for good."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QCoreApplication, Qt
from PySide6.QtWidgets import QWidget

Answers = Mapping[str, Callable[[], object]]  # a button's text, and what it does


def ask_before(window: QWidget, question: str, verb: str, act: Callable[[], object]) -> None:
    """Call `act` if the user picks `verb`. Enter and Escape both cancel."""
    ask(window, question, risky={verb: act})


def ask(
    window: QWidget | None,
    question: str,
    detail: str = "",
    *,
    safe: Answers | None = None,
    risky: Answers | None = None,
    way_out: Answers | None = None,
) -> None:
    """Enter gives the first safe answer, and Escape the way out, which is Cancel unless given."""
    from PySide6.QtWidgets import QMessageBox  # slow to build, and not needed for the first score

    box = QMessageBox(QMessageBox.Icon.Warning, "Doinu", "", parent=window)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{question}\n\n{detail}".strip())
    role = QMessageBox.ButtonRole
    way_out = way_out or {QCoreApplication.translate("question", "Cancel"): lambda: None}
    groups = {role.AcceptRole: safe, role.RejectRole: way_out, role.DestructiveRole: risky}
    buttons = [
        (box.addButton(text, kind), act)
        for kind, answers in groups.items()
        for text, act in (answers or {}).items()
    ]
    box.setDefaultButton(buttons[0][0])

    def follow() -> None:
        chosen = (act for button, act in buttons if button is box.clickedButton())
        next(chosen, next(iter(way_out.values())))()

    box.finished.connect(follow)
    box.open()
