"""Starts the window."""

import gc
import signal
import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication

from .icons import application_icon


def prepare(application: QApplication) -> None:
    application.setOrganizationName("Doinu")
    application.setApplicationName("Doinu")
    application.setStyle("Fusion")  # the one style that takes our colours on every system
    application.setWindowIcon(application_icon())


def run(path: Path | None) -> int:
    gc.disable()  # nearly all that is made now lasts until the end, so looking through it is waste
    from .window import MainWindow

    application = QApplication(sys.argv[:1])
    prepare(application)
    window = MainWindow(path)
    window.show_when_ready()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python's handler can't stop Qt's loop
    gc.freeze()
    gc.enable()
    return application.exec()
