"""Open a music file. Its content tells its format, whatever its name says."""

from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path
from stat import S_ISREG
from typing import Protocol, cast

from ..messages import DoinuError
from ..music.choices import NO_CHOICES, Choices
from ..music.extraction import Reading, check_has_notes, melody_of
from ..music.limits import MOST_MEGABYTES
from ..music.piece import Piece
from .kinds import format_of

READABLE_SUFFIXES = (
    *(".musicxml", ".xml", ".mxl", ".mid", ".midi", ".kar", ".abc", ".krn", ".kern"),
    *(".mei", ".mscz", ".mscx"),
)
PROJECT_SUFFIX = ".doinu"


@dataclass(frozen=True)
class Pasted:
    """Music that comes from no file: ABC as a rule, but any format is read."""

    data: bytes
    name: str = ""  # what stands for a file's name

    @property
    def stem(self) -> str:
        return self.name


class _Reader(Protocol):
    def count(self, data: bytes) -> int: ...

    def titles(self, data: bytes) -> list[str]: ...

    def read(self, data: bytes, tune: int, choices: Choices) -> Piece: ...


def read_melody(path: Path | Pasted, tune: int = 1, choices: Choices = NO_CHOICES) -> Reading:
    if is_project(path):
        from .readers.project import reading

        return reading(bytes_of(path), tune, choices)
    return melody_of(read_piece(path, tune, choices), choices)


def is_project(path: Path | Pasted) -> bool:
    """A project holds a finished melody, so it can be read as that but not as a piece."""
    return format_of(bytes_of(path)) == "project"


def read_piece(path: Path | Pasted, tune: int = 1, choices: Choices = NO_CHOICES) -> Piece:
    """The file's `tune`th piece, counted from 1. It has at least one pitched note."""
    data = bytes_of(path)
    piece = _reader_of(data).read(data, tune, choices)
    check_has_notes(piece)
    return piece if piece.title else replace(piece, title=path.stem)


def list_tunes(path: Path | Pasted) -> list[str]:
    """A title for each tune in the file."""
    data = bytes_of(path)
    return [title or path.stem for title in _reader_of(data).titles(data)]


def count_tunes(path: Path | Pasted) -> int:
    """Quicker than listing them, and may leave damage unnoticed."""
    data = bytes_of(path)
    return _reader_of(data).count(data)


def contents_of(path: Path | Pasted) -> tuple[str, bytes]:
    """The name of the file's reader, and its bytes."""
    data = bytes_of(path)
    return format_of(data), data


def _reader_of(data: bytes) -> _Reader:
    return cast(_Reader, import_module(f".readers.{format_of(data)}", __package__))


def bytes_of(path: Path | Pasted) -> bytes:
    data = path.data if isinstance(path, Pasted) else _file_bytes(path)
    _check_size(len(data))
    if not data.strip(b" \t\r\n\xef\xbb\xbf\xfe\xff"):
        raise DoinuError("nothing-pasted" if isinstance(path, Pasted) else "file-empty")
    return data


def _file_bytes(path: Path) -> bytes:
    try:
        status = path.stat()
        if not S_ISREG(status.st_mode):  # opening a pipe would wait for ever
            raise DoinuError("file-is-folder" if path.is_dir() else "not-a-file")
        _check_size(status.st_size)
        with path.open("rb") as file:
            return file.read(status.st_size)
    except FileNotFoundError:
        raise DoinuError("file-missing") from None
    except OSError as error:
        raise DoinuError("file-unreadable", reason=error.strerror) from None


def _check_size(size: int) -> None:
    if size > MOST_MEGABYTES * 2**20:
        raise DoinuError("file-too-big", limit=MOST_MEGABYTES)
