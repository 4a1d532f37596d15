"""Every tune in a folder and its subfolders, read and studied in worker processes."""

import os
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Generic, TypeVar

from ..messages import DoinuError, Message, message
from ..music.choices import SKYLINE, Choices, Skyline
from ..music.melody import Melody
from ..parallel import in_parallel
from ..progress import Progress, unwatched
from .reading import count_tunes, read_melody

T = TypeVar("T")

# Besides names that start with a dot, this is what file managers and archivers leave behind.
_LITTER = {"__macosx", "thumbs.db", "desktop.ini", "icon\r"}


@dataclass(frozen=True)
class Entry:
    """A file, or one tune of a file that has several."""

    file: str  # from the folder down, with forward slashes
    tune: int | None = None  # from 1

    @property
    def name(self) -> Message:
        if self.tune is None:
            return message("as-it-is", text=self.file)
        return message("entry-tune", file=self.file, tune=self.tune)


@dataclass(frozen=True)
class Skipped:
    entry: Entry
    reason: Message

    @property
    def notice(self) -> Message:
        return message("entry-skipped", entry=self.entry.name, reason=self.reason)

    def as_json(self, word: Callable[[Message], str]) -> dict[str, object]:
        return {**asdict(self.entry), "reason": word(self.reason)}


@dataclass(frozen=True)
class Found:
    """A melody, and where it stands among the folder's tunes."""

    melody: Melody
    index: int
    total: int


@dataclass(frozen=True)
class Contents(Generic[T]):
    tunes: dict[Entry, T]  # never empty
    skipped: tuple[Skipped, ...]


class NoTunes(DoinuError):
    """Nothing in a folder could be used. `skipped` says why."""

    def __init__(self, folder: Path, skipped: tuple[Skipped, ...]) -> None:
        code = "folder-without-tunes" if skipped else "folder-empty"
        super().__init__(code, folder=str(folder), count=len(skipped))
        self.skipped = skipped


def read_folder(
    folder: Path,
    study: Callable[[Found], T],
    progress: Progress = unwatched,
    part: int | Skyline = SKYLINE,
) -> Contents[T]:
    """What `study` makes of each tune. It skips one by raising DoinuError, and must pickle."""
    check_folder(folder)
    entries: list[Entry] = []
    skipped: list[Skipped] = []
    for each in _entries_under(folder):
        progress(0, 0)
        if isinstance(each, Skipped):
            skipped.append(each)
        else:
            entries.append(each)
    calls = [
        (folder / entry.file, entry.tune or 1, part, study, index, len(entries))
        for index, entry in enumerate(entries)
    ]
    tunes: dict[Entry, T] = {}
    for entry, result in zip(entries, in_parallel(_studied, calls, progress), strict=True):
        if isinstance(result, Message):
            skipped.append(Skipped(entry, result))
        else:
            tunes[entry] = result
    if not tunes:
        raise NoTunes(folder, in_order(skipped))
    return Contents(tunes, in_order(skipped))


def in_order(skipped: list[Skipped]) -> tuple[Skipped, ...]:
    return tuple(sorted(skipped, key=lambda s: (s.entry.file.casefold(), s.entry.tune or 0)))


def check_folder(folder: Path) -> None:
    try:
        os.scandir(folder).close()
    except FileNotFoundError:
        raise DoinuError("folder-missing", folder=str(folder)) from None
    except NotADirectoryError:
        raise DoinuError("not-a-folder", folder=str(folder)) from None
    except OSError as error:
        raise DoinuError("folder-unreadable", folder=str(folder), reason=error.strerror) from None


def files_under(folder: Path, seen: set[str], prefix: str = "") -> Iterator[str | Skipped]:
    """Their names from the folder down. Links are followed, but not to a folder in `seen`."""
    real = os.path.realpath(folder)
    if real in seen:
        return
    seen.add(real)
    for path in sorted(folder.iterdir(), key=lambda path: (path.name.casefold(), path.name)):
        if path.name.startswith(".") or path.name.casefold() in _LITTER:
            continue
        name = prefix + path.name
        try:
            if path.is_dir():
                yield from files_under(path, seen, f"{name}/")
            else:
                yield name
        except OSError as error:
            yield Skipped(Entry(name), reason_for(error))


def _entries_under(folder: Path) -> Iterator[Entry | Skipped]:
    for found in files_under(folder, set()):
        if isinstance(found, Skipped):
            yield found
            continue
        try:
            count = count_tunes(folder / found)
            numbers = range(1, count + 1) if count > 1 else [None]
            yield from (Entry(found, number) for number in numbers)
        except (DoinuError, OSError) as error:
            yield Skipped(Entry(found), reason_for(error))


def _studied(
    path: Path, tune: int, part: int | Skyline, study: Callable[[Found], T], index: int, total: int
) -> T | Message:
    try:
        return study(Found(read_melody(path, tune, Choices(part)).melody, index, total))
    except Exception as error:  # even a fault of ours must not cost the other tunes
        return reason_for(error)


def reason_for(error: Exception) -> Message:
    if isinstance(error, DoinuError):
        return error.message
    if isinstance(error, OSError):
        return message("file-unreadable", reason=error.strerror)
    return message("tune-fault", error=repr(error))
