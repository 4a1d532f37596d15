"""Exports or prints the template or its variations."""

import re
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from ..document import Document
from ..jobs import Jobs
from ..playback import Playback
from ..state import Tune

if TYPE_CHECKING:
    from ..pages.files import FileExports
    from ..pages.printing import Printing

LONGEST_STEM = 60  # characters; at four bytes each, still within any file system's limit
_FORBIDDEN = re.compile(r'[\x00-\x20<>:"/\\|?*\ud800-\udfff]+')
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


def file_stem(title: str) -> str:
    """A name that is safe on every system, and as close to the title as that allows."""
    stem = _FORBIDDEN.sub(" ", title)[:LONGEST_STEM].strip(" .")
    return f"_{stem}" if _WINDOWS_DEVICE.match(stem) else stem or "melody"


class Saver(QObject):
    """Whatever does the work is loaded when it is first asked for."""

    saved = Signal(str)  # a sentence that says where

    def __init__(self, document: Document, jobs: Jobs, playback: Playback, window: QWidget) -> None:
        super().__init__(window)
        self._document, self._jobs, self._playback = document, jobs, playback
        self._window = window

    def ask(self, tune: Tune) -> None:
        self._files.ask(tune)

    def ask_for_current(self) -> None:
        if tune := self._document.current.value:
            self.ask(tune)

    def print_current(self) -> None:
        if tune := self._document.current.value:
            self._printing.ask(tune)

    @cached_property
    def _files(self) -> "FileExports":
        from ..pages.files import FileExports

        files = FileExports(self._document, self._jobs, self._playback, self._window)
        files.done.connect(self.saved)
        return files

    @cached_property
    def _printing(self) -> "Printing":
        from ..pages.printing import Printing

        printing = Printing(self._document, self._jobs, self._window)
        printing.done.connect(self.saved)
        return printing
