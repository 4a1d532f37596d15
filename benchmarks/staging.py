"""The real window, with settings of its own, for measuring and for taking pictures."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QEventLoop, QSettings, QTimer
from PySide6.QtWidgets import QApplication

from doinu.gui.app import prepare
from doinu.gui.window import MainWindow

PAUSE = 500  # ms; enough for layouts and engraving to come to rest


@contextmanager
def staged_window() -> Iterator[tuple[MainWindow, Path]]:
    """The window, showing the first example, and a scratch folder."""
    with TemporaryDirectory() as folder:
        os.environ["XDG_STATE_HOME"] = folder
        QSettings.setDefaultFormat(QSettings.Format.IniFormat)
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
        prepare(QApplication([]))
        window = MainWindow()
        window.show()
        settle(window)
        try:
            yield window, Path(folder)
        finally:
            window.discard_and_close()


def settle(window: MainWindow) -> None:
    """Run the window until it has nothing left to do."""
    busy = True
    while busy:
        busy = bool(window.work.jobs.running)
        pause(PAUSE)


def pause(milliseconds: int) -> None:
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()
