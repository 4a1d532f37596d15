"""Open a music file. Its content tells its format, whatever its name says."""

import re
from dataclasses import replace
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from typing import Protocol, cast

from ..messages import DoinuError
from ..music.choices import NO_CHOICES, Choices
from ..music.extraction import Reading, check_has_notes, melody_of
from ..music.limits import MOST_MEGABYTES
from ..music.piece import Piece

READABLE_SUFFIXES = (".musicxml", ".xml", ".mxl", ".mid", ".midi", ".kar", ".abc", ".krn", ".kern")
READABLE_SUFFIXES += (".mei",)
PROJECT_SUFFIX = ".doinu"

# Each names a module in `readers`, which is loaded with its library only when a file needs it.
_SIGNATURES = {
    "midi": re.compile(rb"\A(MThd|RIFF.{4}RMID)", re.S),
    "musicxml": re.compile(rb"\APK"),
}
_TEXT_SIGNATURES = {
    "mei": re.compile(rb"\A\W*(<[?!][^<]*)*<(\w+:)?(mei|meiCorpus|music)[\s>/]"),
    "project": re.compile(rb'\A\W{0,99}?\{\s*"'),
    "musicxml": re.compile(rb"\A\W*<(\?xml|!DOCTYPE score|!--|score-|mei|museScore)"),
    "kern": re.compile(rb"(\A\W*?|[\r\n\t] *)\*\*kern"),
    "abc": re.compile(rb"(\A\W*|[\r\n][ \t]*)(X: *\d|K:|%abc)"),
}
_OTHER_KINDS = {
    "picture-file": re.compile(rb"%PDF|\x89PNG|\xff\xd8\xff|GIF8"),
    "sound-file": re.compile(rb"RIFF.{4}WAVE|ID3|OggS|fLaC|\xff\xfb|.{4}ftyp", re.S),
}


class _Reader(Protocol):
    def count(self, data: bytes) -> int: ...

    def titles(self, data: bytes) -> list[str]: ...

    def read(self, data: bytes, tune: int, choices: Choices) -> Piece: ...


def read_melody(path: Path, tune: int = 1, choices: Choices = NO_CHOICES) -> Reading:
    if is_project(path):
        from .readers.project import reading

        return reading(bytes_of(path), tune, choices)
    return melody_of(read_piece(path, tune, choices), choices)


def is_project(path: Path) -> bool:
    """A project holds a finished melody, so it can be read as that but not as a piece."""
    return _format_of(bytes_of(path)) == "project"


def read_piece(path: Path, tune: int = 1, choices: Choices = NO_CHOICES) -> Piece:
    """The file's `tune`th piece, counted from 1. It has at least one pitched note."""
    data = bytes_of(path)
    piece = _reader_of(data).read(data, tune, choices)
    check_has_notes(piece)
    return piece if piece.title else replace(piece, title=path.stem)


def list_tunes(path: Path) -> list[str]:
    """A title for each tune in the file."""
    data = bytes_of(path)
    return [title or path.stem for title in _reader_of(data).titles(data)]


def count_tunes(path: Path) -> int:
    """Quicker than listing them, and may leave damage unnoticed."""
    data = bytes_of(path)
    return _reader_of(data).count(data)


def contents_of(path: Path) -> tuple[str, bytes]:
    """The name of the file's reader, and its bytes."""
    data = bytes_of(path)
    return _format_of(data), data


@lru_cache(maxsize=1)  # a book of tunes is opened once for each
def _reader_of(data: bytes) -> _Reader:
    return cast(_Reader, import_module(f".readers.{_format_of(data)}", __package__))


def bytes_of(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise DoinuError("file-is-folder")
        if path.stat().st_size > MOST_MEGABYTES * 2**20:
            raise DoinuError("file-too-big", limit=MOST_MEGABYTES)
        with path.open("rb") as file:
            data = file.read(MOST_MEGABYTES * 2**20)
    except FileNotFoundError:
        raise DoinuError("file-missing") from None
    except OSError as error:
        raise DoinuError("file-unreadable", reason=error.strerror) from None
    if not data.strip():
        raise DoinuError("file-empty")
    return data


@lru_cache(maxsize=1)
def _format_of(data: bytes) -> str:
    for code, signature in _OTHER_KINDS.items():
        if signature.match(data):
            raise DoinuError(code)
    # The signatures of text are ASCII, which UTF-16 only pads with zeros.
    for signatures, content in ((_SIGNATURES, data), (_TEXT_SIGNATURES, data.replace(b"\0", b""))):
        for name, signature in signatures.items():
            if signature.search(content):
                return name
    raise DoinuError("unknown-format")
