"""Options that several commands share."""

import atexit
import re
import shutil
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import replace
from functools import cache
from math import isfinite
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from ..core.formats.reading import read_melody
from ..core.music.choices import SKYLINE, Choices, Grid, Skyline
from ..core.music.extraction import Reading
from ..core.music.limits import MOST_MEGABYTES

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

T = TypeVar("T", bound="DataclassInstance")

_AS_WRITTEN = {"written": True, "fixed": False}


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number from 1 up")
    return int(text)


def number(text: str) -> float:
    value = float(text.replace(",", "."))
    if not isfinite(value) or value < 0:
        raise ArgumentTypeError(f"{text!r} is not a number from 0 up")
    return value


def part(text: str) -> int | Skyline:
    return SKYLINE if text.lower() == "skyline" else positive(text) - 1


def bars(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d+)(?: *[-\N{EN DASH}:] *(\d+))?", text.strip())
    if not found or int(found[1]) > int(found[2] or found[1]):
        raise ArgumentTypeError(f"{text!r} is not a bar or a range of bars, such as 5-12")
    return int(found[1]), int(found[2] or found[1])


def source(name: str) -> Path:
    return _standard_input() if name == "-" else Path(name)


@cache
def _standard_input() -> Path:
    """Kept as a file, which every command and its worker processes can read."""
    from tempfile import mkdtemp

    folder = mkdtemp(prefix="doinu-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    path = Path(folder, "pasted")
    path.write_bytes(sys.stdin.buffer.read(MOST_MEGABYTES * 2**20 + 1))
    return path


def add_source(parser: ArgumentParser, *, many: bool = False) -> None:
    parser.add_argument(
        "file",
        type=source,
        nargs="+" if many else None,
        metavar="FILE",
        help="a MusicXML, MIDI, ABC, kern, MEI or MuseScore file, or a project; - reads the input",
    )
    parser.add_argument(
        "--tune", type=positive, default=1, metavar="N", help="which of the file's tunes, from 1"
    )
    parser.add_argument(
        "--part",
        type=part,
        metavar="N",
        help="which part, from 1, or 'skyline' (default: the likeliest melody)",
    )
    parser.add_argument(
        "--bars", type=bars, metavar="A-B", help="only these bars, as the score numbers them"
    )
    parser.add_argument(
        "--grid",
        choices=[grid.value for grid in Grid],
        help="the shortest notes that MIDI is rounded to; t allows triplets (default: by ear)",
    )
    parser.add_argument(
        "--file-beat",
        action="store_true",
        help="round played MIDI to the file's tempo, even where the player did not keep it",
    )
    parser.add_argument(
        "--signatures",
        choices=_AS_WRITTEN,
        help="what to do where the notes contradict them (default: fix the clear cases)",
    )


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON alone")


def with_given(settings: T, **options: Any) -> T:
    """An option that was left out, which is None, keeps the project's setting or the default."""
    return replace(settings, **{name: v for name, v in options.items() if v is not None})


def read_source(path: Path, options: Namespace) -> Reading:
    return read_melody(path, options.tune, choices_in(options))


def choices_in(options: Namespace) -> Choices:
    return Choices(
        options.part,
        options.bars,
        options.grid and Grid(options.grid),
        options.file_beat,
        _AS_WRITTEN.get(options.signatures),
    )
