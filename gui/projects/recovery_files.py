"""Copies of unsaved projects, in a folder for each window.

A window locks its folder while it lives, so whoever can take the lock has found what a crash left.
A copy is an ordinary project, and a note beside it names the file that it belongs to.
"""

import json
import os
import shutil
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QLockFile

from ...core.formats.reading import PROJECT_SUFFIX, bytes_of
from ...core.formats.writing import write_atomically
from ...core.messages import DoinuError, Message
from ...core.project.files import from_bytes, open_project, to_bytes
from ...core.project.project import Project


@dataclass(frozen=True)
class Copy:
    project: Project
    path: Path | None = None  # of the project's own file
    edition: str | None = None


class Shelf:
    """One window's folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._lock = QLockFile(f"{folder}.lock")
        # Every lock then looks stale, whatever has its process id now, and only the system's
        # own lock on the file, which ends with its process, protects it.
        self._lock.setStaleLockTime(1)

    def claim(self) -> bool:
        return self._lock.isLocked() or self._lock.tryLock(0)

    def put(self, name: str, copy: Copy) -> None:
        try:
            self.folder.parent.mkdir(parents=True, exist_ok=True)
            self.claim()
            self.folder.mkdir(mode=0o700, exist_ok=True)
        except OSError as error:
            raise DoinuError("cannot-save", path=str(self.folder), reason=error.strerror) from error
        write_atomically(self.file(name), to_bytes(copy.project))
        # Second, since an outdated note can only lead to a question at the next save.
        if copy.path:
            note = json.dumps({"path": str(copy.path), "edition": copy.edition})
            write_atomically(self._note(name), note.encode())

    def names(self) -> list[str]:
        return sorted(path.stem for path in self.folder.glob(f"*{PROJECT_SUFFIX}"))

    def get(self, name: str) -> Copy:
        project = from_bytes(bytes_of(self.file(name)))
        with suppress(OSError, ValueError, KeyError, TypeError):
            note = json.loads(self._note(name).read_bytes())
            return Copy(project, Path(note["path"]), str(note["edition"]))
        return Copy(project)

    def remove(self, name: str) -> None:
        with suppress(OSError):
            self.file(name).unlink(missing_ok=True)
            self._note(name).unlink(missing_ok=True)

    def leave(self) -> None:
        """Copies stay for a later launch. The drafts that a crash left go, and an empty folder."""
        with suppress(OSError):
            for draft in self.folder.glob(".*.part"):
                draft.unlink()
            if not self.names():
                shutil.rmtree(self.folder)
        self._lock.unlock()

    def file(self, name: str) -> Path:
        return self.folder / f"{name}{PROJECT_SUFFIX}"

    def _note(self, name: str) -> Path:
        return self.folder / f"{name}.json"


@dataclass(frozen=True)
class Orphan:
    shelf: Shelf
    name: str
    copy: Copy | Message  # or why it can't be read
    time: float


def new_shelf(root: Path) -> Shelf:
    return Shelf(root / os.urandom(8).hex())


def orphans_in(root: Path) -> list[Orphan]:
    """Latest first. Their shelves stay claimed, so that no other launch offers them too."""
    orphans: list[Orphan] = []
    for folder in {path.with_suffix("") for path in root.glob("[0-9a-f]" * 16 + "*")}:
        shelf = Shelf(folder)
        if shelf.claim():
            found = list(filter(None, (_orphan(shelf, name) for name in shelf.names())))
            orphans += found
            if not found:
                shelf.leave()
    return sorted(orphans, key=lambda orphan: -orphan.time)


def _orphan(shelf: Shelf, name: str) -> Orphan | None:
    time = 0.0
    with suppress(OSError):
        time = shelf.file(name).stat().st_mtime
    try:
        copy = shelf.get(name)
    except DoinuError as error:
        return Orphan(shelf, name, error.message, time)
    with suppress(DoinuError):
        if copy.path and open_project(copy.path).project == copy.project:  # saved just in time
            shelf.remove(name)
            return None
    return Orphan(shelf, name, copy, time)
