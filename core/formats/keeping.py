"""Making room for results without losing the files that were there."""

import os
from itertools import chain, count
from pathlib import Path
from tempfile import TemporaryFile

from ..messages import DoinuError, Message, message

REPLACED_FOLDER = "replaced"


def unused_path(path: Path) -> Path:
    """The path itself, or else the first of STEM_2, STEM_3, ... that nothing has."""
    numbered = (path.with_name(f"{path.stem}_{number}{path.suffix}") for number in count(2))
    return next(place for place in chain([path], numbered) if not os.path.lexists(place))


def is_same_file(one: Path, other: Path) -> bool:
    """Under any name or link. False where either is missing."""
    try:
        return one.samefile(other)
    except OSError:
        return False


def move_aside(path: Path, successor: bytes | None = None) -> list[Message]:
    """Keep any file of that name in a subfolder, unless `successor` has the same contents."""
    try:
        if not path.is_file() or (successor is not None and path.read_bytes() == successor):
            return []
        folder = path.parent / REPLACED_FOLDER
        folder.mkdir(exist_ok=True)
        kept = path.rename(unused_path(folder / path.name))
    except OSError as error:
        raise _unusable(path.parent, error) from error
    return [message("moved-aside", name=str(path), kept=str(kept))]


def prepare_folder(folder: Path) -> None:
    """Make the folder if it is missing, and fail now if nothing could be written in it."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except OSError as error:
        raise _unusable(folder, error) from error


def check_writable(path: Path) -> None:
    """Fail now, rather than after long work, if no file could be saved under that name."""
    try:
        if path.is_dir():
            raise DoinuError("out-is-folder", path=str(path))
        if not path.parent.is_dir():
            raise DoinuError("no-folder-to-save-in", folder=str(path.parent))
        if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
            raise DoinuError("file-read-only", path=str(path))
    except OSError as error:
        raise DoinuError("cannot-save", path=str(path), reason=error.strerror) from error
    prepare_folder(path.parent)


def _unusable(folder: Path, error: OSError) -> DoinuError:
    return DoinuError("folder-unusable", name=str(folder), reason=error.strerror)
