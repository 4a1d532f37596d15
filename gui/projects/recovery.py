"""Keeps a window's recovery copies in step with its unsaved projects.

The thread is handed each change at once and does its own waiting, so a busy window delays no copy.
"""

from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import cached_property
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, Qt, Signal

from ...core.messages import DoinuError
from ..document import Document
from ..sentences import say
from ..state import ProjectFile, State
from .places import recovery_folder
from .snapshots import project_of
from .unsaved import Unsaved

if TYPE_CHECKING:
    from .recovery_files import Shelf

PAUSE = 0.4  # seconds; lets an edit be painted first, and a burst of them make one copy
LONGEST_FLUSH = 10  # seconds


class _Wanted(NamedTuple):
    state: State
    path: Path | None
    edition: str | None


class Recovery(QObject):
    _failed = Signal(object)

    def __init__(self, document: Document, unsaved: Unsaved, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self._root = recovery_folder()
        self._thread = ThreadPoolExecutor(1, "recovery")
        self._latest: Future[None] | None = None
        self._hurry = Event()
        self._is_closed = self._has_failed = False
        self._wanted: Mapping[ProjectFile, _Wanted] = {}
        self._met: Mapping[ProjectFile, _Wanted] = self._wanted
        self._copied: dict[ProjectFile, _Wanted] = {}
        # What to do once a project is safe here or has been saved. It runs on the thread.
        self.once_safe: dict[ProjectFile, Callable[[], object]] = {}
        self._failed.connect(self._report, Qt.ConnectionType.QueuedConnection)
        self._unsaved = unsaved
        unsaved.watch_part(lambda states: [(s, s.file.edition) for s in states], self._follow)

    def flush(self) -> None:
        """Takes no lock that the window's thread may hold, so a signal handler can call it."""
        self._hurry.set()
        if self._latest:
            wait([self._latest], LONGEST_FLUSH)
        self._hurry.clear()

    def close(self) -> None:
        """The user has saved each project or given it up."""
        if self._is_closed:
            return
        self._is_closed, self._wanted = True, {}
        self._hurry.set()
        self._thread.shutdown()
        if self._latest:
            self._copy(self._wanted)
            self._shelf.leave()

    @cached_property
    def _shelf(self) -> "Shelf":
        from .recovery_files import new_shelf  # not needed until there is work to lose

        return new_shelf(self._root)

    def _follow(self, _: object) -> None:
        wanted = {s.file: _Wanted(s, s.file.path, s.file.edition) for s in self._unsaved.value}
        if not self._is_closed and (wanted or self._wanted):
            self._wanted = wanted
            self._latest = self._thread.submit(self._catch_up)

    def _catch_up(self) -> None:
        if self._met is self._wanted:
            return
        self._hurry.wait(PAUSE)
        self._met = self._wanted
        try:
            self._copy(self._met)
        except Exception as error:
            self._failed.emit(error)

    def _copy(self, wanted: Mapping[ProjectFile, _Wanted]) -> None:
        from .recovery_files import Copy

        for file in self._copied.keys() - wanted.keys():
            self._shelf.remove(str(id(file)))
            del self._copied[file]
        for file, want in wanted.items():
            if self._copied.get(file) != want:
                # Even a failed attempt may leave a file to remove later.
                self._copied[file] = want._replace(edition="")
                copy = Copy(project_of(want.state), want.path, want.edition)
                self._shelf.put(str(id(file)), copy)
                self._copied[file] = want
        for file in list(self.once_safe):
            if file in wanted or file.saved or self._is_closed:
                self.once_safe.pop(file)()

    def _report(self, error: Exception) -> None:
        if self._has_failed:
            return
        self._has_failed = True
        if not isinstance(error, DoinuError):
            raise error
        text = self.tr("Doinu can't keep a copy of your work against a crash, so save often.")
        self._document.problem.set(f"{text} {say(error.message)}")
