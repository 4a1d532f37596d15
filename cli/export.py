"""Convert a melody to the format that the new file's extension names."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..core.formats.writing import WRITABLE_SUFFIXES, write_melody
from ..core.messages import DoinuError
from .console import complain
from .options import add_source, read_source


def add_arguments(parser: ArgumentParser) -> None:
    add_source(parser)
    parser.add_argument(
        "--out", type=Path, required=True, metavar="OUT.EXT", help=", ".join(WRITABLE_SUFFIXES)
    )


def run(options: Namespace) -> int:
    reading = read_source(options.file, options)
    if options.out.exists() and options.out.samefile(options.file):
        raise DoinuError("would-replace-source", name=str(options.out))
    write_melody(reading.melody, options.out)
    for warning in reading.warnings:
        complain(warning)
    return 0
