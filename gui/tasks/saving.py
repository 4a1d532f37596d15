"""Saves the template or a variation as a file."""

import re
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from ...core.messages import DoinuError
from ..document import Document
from ..names import tune_title
from ..sentences import say
from ..state import Take, Tune
from ..widgets.question import ask_before
from .folders import last_folder, remember_folder

LONGEST_STEM = 60  # characters; at four bytes each, still within any file system's limit
_FORBIDDEN = re.compile(r'[\x00-\x20<>:"/\\|?*]+')
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


def file_stem(title: str) -> str:
    """A name that is safe on every system, and as close to the title as that allows."""
    stem = _FORBIDDEN.sub(" ", title)[:LONGEST_STEM].strip(" .")
    return f"_{stem}" if _WINDOWS_DEVICE.match(stem) else stem or "melody"


class Saver(QObject):
    saved = Signal(str)  # a sentence that says where

    def __init__(self, document: Document, window: QWidget) -> None:
        super().__init__(window)
        self._document = document
        self._window = window
        self._suffixes = {
            self.tr("MusicXML, for notation programs (*.musicxml)"): ".musicxml",
            self.tr("MIDI, for sequencers and players (*.mid)"): ".mid",
        }
        self._filter = next(iter(self._suffixes))

    def ask_for_current(self) -> None:
        if tune := self._document.current.value:
            self.ask(tune)

    def ask(self, tune: Tune) -> None:
        state = self._document.state.value
        title = tune_title(state, tune)
        stem, caption = file_stem(title), self.tr("Save Template")
        if isinstance(tune, Take):
            caption = self.tr("Save Variation {number}").format(number=tune.number)
            if not state.names.get(tune):
                stem = f"{file_stem(tune.template.title)}-{tune.number}"
        dialog = QFileDialog(self._window, caption, str(last_folder()))
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setNameFilters(list(self._suffixes))
        dialog.selectNameFilter(self._filter)
        dialog.selectFile(stem + self._suffixes[self._filter])
        dialog.fileSelected.connect(
            lambda name: self._save_as(tune, title, Path(name), dialog.selectedNameFilter())
        )
        dialog.open()

    def _save_as(self, tune: Tune, title: str, chosen: Path, name_filter: str) -> None:
        from ...core.formats.writing import WRITABLE_SUFFIXES  # not needed for the first score

        if name_filter in self._suffixes:
            self._filter = name_filter
        path = chosen
        if chosen.suffix.lower() not in WRITABLE_SUFFIXES:
            path = chosen.with_name(chosen.name + self._suffixes[self._filter])
        # The dialog has asked about the name as typed, but not about the one with its suffix.
        if path != chosen and path.exists():
            ask_before(
                self._window,
                self.tr("{file} already exists. Replace it?").format(file=path.name),
                self.tr("Replace"),
                lambda: self._write(tune, title, path),
            )
        else:
            self._write(tune, title, path)

    def _write(self, tune: Tune, title: str, path: Path) -> None:
        from ...core.formats.writing import write_melody

        try:
            write_melody(replace(tune.melody, title=title), path)
        except DoinuError as error:
            self._document.problem.set(say(error.message))
            return
        remember_folder(path)
        self._document.problem.set("")
        self._document.saved.set(self._document.saved.value | {tune})
        self.saved.emit(self.tr("Saved {file}").format(file=path))
