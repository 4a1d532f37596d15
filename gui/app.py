"""Starts the window."""

import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication

from .icons import application_icon
from .window import MainWindow


def prepare(application: QApplication) -> None:
    application.setOrganizationName("Doinu")
    application.setApplicationName("Doinu")
    application.setStyle("Fusion")  # the one style that takes our colours on every system
    application.setWindowIcon(application_icon())


def run(path: Path | None) -> int:
    application = QApplication(sys.argv[:1])
    prepare(application)
    window = MainWindow(path)
    window.show()
    return application.exec()
