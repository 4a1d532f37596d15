"""Options that several commands share."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from math import isfinite
from pathlib import Path

from ..core.formats.reading import read_melody
from ..core.music.choices import SKYLINE, Choices, Skyline
from ..core.music.extraction import Reading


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


def add_source(parser: ArgumentParser, *, many: bool = False) -> None:
    parser.add_argument(
        "file",
        type=Path,
        nargs="+" if many else None,
        metavar="FILE",
        help="a MusicXML, MIDI, ABC or kern file",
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


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON alone")


def read_source(path: Path, options: Namespace) -> Reading:
    return read_melody(path, options.tune, Choices(options.part, options.bars))
