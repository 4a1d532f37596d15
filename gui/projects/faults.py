"""What happens to an exception that nothing expected: one message, and an entry in the log."""

import faulthandler
import platform
import sys
import threading
import time
import traceback
from contextlib import suppress
from functools import cached_property
from typing import TextIO

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QApplication

from ..jobs import ALREADY_SHOWN
from ..widgets.question import ask
from .places import log_file

LARGEST_LOG = 500_000  # bytes; a full log becomes the one older log that is kept
LONGEST_ENTRY = 20_000  # characters


class Faults(QObject):
    _arose = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._seen: set[object] = set()
        self._is_showing = False
        self._writing = threading.RLock()
        self._log: TextIO | None = None
        self._arose.connect(self._show, Qt.ConnectionType.QueuedConnection)
        sys.excepthook = lambda kind, error, trace: self.report(error)
        threading.excepthook = lambda fault: self.report(fault.exc_value or fault.exc_type())

    def report(self, error: BaseException) -> None:
        """From any thread. A fault that recurs, as one in painting does, is reported once."""
        lines = traceback.walk_tb(error.__traceback__)
        place = type(error), tuple((frame.f_code, line) for frame, line in lines)
        if place in self._seen or isinstance(error, SystemExit):
            return
        self._seen.add(place)
        text = "".join(traceback.format_exception(error))[-LONGEST_ENTRY:]
        self.write(f"\n{time.strftime('%Y-%m-%d %H:%M:%S')} {self._system}\n{text}")
        with suppress(OSError):
            print(text, end="", file=sys.stderr)
        if ALREADY_SHOWN not in getattr(error, "__notes__", ()):
            self._arose.emit(repr(error)[:300])

    def write(self, text: str = "") -> None:
        """From the first call on, the log also gets the stacks of a crash outside Python."""
        path = log_file()
        with self._writing, suppress(OSError):
            if self._log:
                faulthandler.disable()
                self._log.close()
            path.parent.mkdir(parents=True, exist_ok=True)
            if path.exists() and path.stat().st_size > LARGEST_LOG:
                path.replace(path.with_suffix(".old.log"))
            self._log = path.open("a", encoding="utf-8", errors="backslashreplace")
            faulthandler.enable(self._log)
            print(text, end="", file=self._log, flush=True)

    @cached_property
    def _system(self) -> str:
        from importlib.metadata import version  # slow to load

        return f"Doinu {version('doinu')}, Python {platform.python_version()}, {sys.platform}"

    def _show(self, error: str) -> None:
        if self._is_showing:
            return
        self._is_showing = True
        text = self.tr(
            "Doinu met a fault of its own. Your work is still here, and saving it now is wise."
        )
        detail = self.tr("{error}\n\nIf you report it, send the log: {file}")
        ask(
            QApplication.activeModalWidget() or QApplication.activeWindow(),
            text,
            detail.format(error=error, file=log_file()),
            way_out={self.tr("OK"): lambda: setattr(self, "_is_showing", False)},
        )
