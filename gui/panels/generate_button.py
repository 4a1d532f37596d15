"""The tool bar's Generate button, which shows when a batch is being made."""

from PySide6.QtCore import QCoreApplication
from PySide6.QtGui import QAction, QPalette
from PySide6.QtWidgets import QToolButton

from ..icons import icon
from ..jobs import Jobs
from ..tasks.generating import JOB
from ..widgets.controls import primary_button


def generate_button(generate: QAction, jobs: Jobs) -> QToolButton:
    button = primary_button(generate, "generate")
    button.setAccessibleName(generate.iconText())

    def show_whether_busy() -> None:
        is_busy = JOB in jobs.running
        busy = QCoreApplication.translate("generate_button", "Working…")
        text = busy if is_busy else generate.iconText()
        if text != button.text():
            button.setMinimumWidth(button.width())  # or its neighbours would twitch
            button.setText(text)
            button.setIcon(
                icon("busy" if is_busy else "generate", QPalette.ColorRole.HighlightedText)
            )

    jobs.changed.connect(show_whether_busy)
    return button
