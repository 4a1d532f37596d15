"""Keeps the library's catalogue up to date, whether or not the browser is open."""

from collections.abc import Callable
from itertools import islice
from pathlib import Path

from PySide6.QtCore import QObject

from ...core.library.catalogue import Catalogue
from ...core.library.library import Library
from ...core.library.sources import OwnFolders
from ...core.messages import DoinuError
from ..jobs import Job, Jobs
from ..sentences import say
from ..user_folders import cache_folder, data_folder
from ..watched import Watched

JOB = "index"


def users_library() -> Library:
    return Library(cache_folder("library"), OwnFolders(data_folder("library-folders")))


class Indexer(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._library = users_library()
        self.jobs = Jobs(self)  # apart from the window's, which Escape cancels
        self.catalogue = Watched(Catalogue())
        self.problem = Watched("")

    @property
    def job(self) -> Job | None:
        return self.jobs.running.get(JOB)

    def refresh(self) -> None:
        """Look for changes, and go on with whatever is not indexed."""
        # The first catalogue is only what was stored, before the folders are looked at.
        known = 1 if self.catalogue.value.tunes else 0
        self.problem.set("")
        self.jobs.start(
            JOB,
            self.tr("Indexing the library…"),
            lambda progress: islice(self._library.update(progress), known, None),
            on_result=self.catalogue.set,
            on_failure=self.problem.set,
        )

    def add_folder(self, folder: Path) -> None:
        self._change_folders(self._library.own_folders.add, folder)

    def remove_folder(self, folder: Path) -> None:
        self._change_folders(self._library.own_folders.remove, folder)

    def _change_folders(self, change: Callable[[Path], None], folder: Path) -> None:
        try:
            change(folder)
        except DoinuError as error:
            self.problem.set(say(error.message))
        else:
            self.refresh()
