"""Starts the window."""

import gc
import signal
import sys
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from .icons import application_icon

if TYPE_CHECKING:
    from .projects.faults import Faults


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
    sys.excepthook = lambda kind, error, trace: _faults().report(error)
    window = MainWindow(path)
    window.completed.connect(lambda: _guard(application))
    window.show_when_ready()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python's handler can't stop Qt's loop
    gc.freeze()
    gc.enable()
    return application.exec()


def _guard(application: QApplication) -> None:
    """Against the ways to end abruptly. Until the first score there is no work to lose."""
    from .projects.windows import ask_before_logout, leave_copies_on_signals

    _faults().write()
    leave_copies_on_signals(application)
    application.commitDataRequest.connect(ask_before_logout, Qt.ConnectionType.DirectConnection)


@cache
def _faults() -> "Faults":
    from .projects.faults import Faults

    return Faults()
