"""Save and Save As.

A save has a thread of its own and is no job: once it has begun, cancelling could not say whether
the file was replaced.
"""

import os
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from ...core.formats.reading import PROJECT_SUFFIX
from ...core.messages import DoinuError
from ..document import Document
from ..sentences import say
from ..state import State
from ..tasks.folders import last_folder, remember_folder
from ..tasks.saving import file_stem
from ..widgets.question import ask
from .recent import remember_file
from .snapshots import project_of
from .unsaved import Unsaved

Then = Callable[[bool], object]  # is told whether the project was saved


class ProjectSaver(QObject):
    _written = Signal(object)

    def __init__(
        self, document: Document, unsaved: Unsaved, tell: Callable[[str], object], window: QWidget
    ) -> None:
        super().__init__(window)
        self._document = document
        self._unsaved = unsaved
        self._tell = tell
        self._window = window
        self._thread = ThreadPoolExecutor(1, "save")
        self._waiting: list[Callable[[], object]] = []
        self.is_busy = False
        self._written.connect(lambda call: call(), Qt.ConnectionType.QueuedConnection)

    def when_idle(self, act: Callable[[], object]) -> None:
        if self.is_busy:
            self._waiting.append(act)
        else:
            act()

    def save(self, state: State, then: Then = bool) -> None:
        if self.is_busy:
            self.when_idle(partial(self.save, state, then))
        elif state.file.path:
            self._write(state, state.file.path, state.file.edition, then)
        else:
            self.save_as(state, then)

    def save_as(self, state: State, then: Then = bool) -> None:
        offered = state.file.path or last_folder() / (file_stem(state.name) + PROJECT_SUFFIX)
        dialog = QFileDialog(self._window, self.tr("Save the Project"), str(offered.parent))
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        # It would ask about the name as typed, which may yet gain its suffix.
        dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
        kind = self.tr("Doinu projects ({pattern})")
        dialog.setNameFilter(kind.format(pattern=f"*{PROJECT_SUFFIX}"))
        dialog.selectFile(offered.name)
        dialog.fileSelected.connect(lambda name: self._save_in(Path(name), state, then))
        dialog.rejected.connect(lambda: then(False))
        dialog.open()

    def close(self) -> None:
        self._waiting.clear()
        self._thread.shutdown()

    def _save_in(self, path: Path, state: State, then: Then) -> None:
        if path.suffix.lower() != PROJECT_SUFFIX:  # so no tune's own file is ever replaced
            path = path.with_name(path.name + PROJECT_SUFFIX)
        write = partial(self.when_idle, partial(self._write, state, path, None, then))
        if os.path.lexists(path):
            ask(
                self._window,
                self.tr("{file} already exists. Replace it?").format(file=path.name),
                risky={self.tr("Replace"): write},
                way_out={self.tr("Cancel"): partial(then, False)},
            )
        else:
            write()

    def _write(self, state: State, path: Path, edition: str | None, then: Then) -> None:
        """Over that edition of the file, or with None over whatever is there."""
        state = self._unsaved.latest(state)
        self.is_busy = True
        self._tell(self.tr("Saving {file}…").format(file=path.name))
        self._thread.submit(_saved, state, path, edition).add_done_callback(
            lambda outcome: self._written.emit(partial(self._finish, state, path, then, outcome))
        )

    def _finish(self, state: State, path: Path, then: Then, outcome: Future[str | None]) -> None:
        self.is_busy = False
        waiting, self._waiting = self._waiting, []
        self._tell("")

        def go_on(is_saved: bool) -> None:
            then(is_saved)
            for act in waiting:
                self.when_idle(act)

        if error := outcome.exception():
            go_on(False)
            if not isinstance(error, DoinuError):
                raise error
            self._document.problem.set(say(error.message))
        elif edition := outcome.result():
            self._note_saved(state, path, edition)
            go_on(True)
        else:
            self._ask_about_rival(state, path, go_on)

    def _note_saved(self, state: State, path: Path, edition: str) -> None:
        file = state.file
        file.path, file.edition, file.saved = path, edition, state
        if file is self._document.state.value.file:
            file.left_at = None
        remember_folder(path)
        remember_file(path)
        self._document.problem.set("")
        self._unsaved.refresh()
        self._tell(self.tr("Saved {file}").format(file=path))

    def _ask_about_rival(self, state: State, path: Path, then: Then) -> None:
        question = self.tr("Another window or program has changed {file} since you opened it.")
        ask(
            self._window,
            question.format(file=path.name),
            self.tr("Save under another name to keep both versions."),
            safe={self.tr("Save &As…"): partial(self.save_as, state, then)},
            risky={self.tr("&Replace"): partial(self._write, state, path, None, then)},
            way_out={self.tr("Cancel"): partial(then, False)},
        )


def _saved(state: State, path: Path, edition: str | None) -> str | None:
    """The new edition, or None if another has taken the place of the one expected."""
    from ...core.project.files import edition_of, save_project

    if edition is not None and edition_of(path) not in (edition, None):
        return None
    return save_project(project_of(state), path)
