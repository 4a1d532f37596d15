"""Say what the Classify panel shows: a tune's family, its style and its composer."""

from argparse import ArgumentParser, Namespace

from ..core.formats.reading import is_project, read_piece
from ..core.music.choices import NO_CHOICES
from ..core.music.extraction import melody_of
from .console import complain, print_json, printable
from .options import add_json, add_source, choices_in, read_source
from .verdicts import composer, family, style

PARTS = {"family": family, "style": style, "composer": composer}


def add_arguments(parser: ArgumentParser) -> None:
    add_source(parser)
    parser.add_argument("--only", choices=PARTS, action="append", help="leave the other parts out")
    for module in PARTS.values():
        module.add_arguments(parser)
    add_json(parser)


def run(options: Namespace) -> int:
    piece = None if is_project(options.file) else read_piece(options.file, options.tune)
    # A choice such as the grid acts while the file is parsed, and needs a reading of its own.
    if piece and choices_in(options) == NO_CHOICES:
        reading = melody_of(piece)
    else:
        reading = read_source(options.file, options)
    for warning in reading.warnings:
        complain(warning)
    verdicts = {
        part: module.verdict(piece, reading.melody, options)
        for part, module in PARTS.items()
        if part in (options.only or PARTS)
    }
    if options.json:
        print_json({"title": reading.melody.title, **verdicts})
    else:
        paragraphs = (map(printable, PARTS[part].lines(each)) for part, each in verdicts.items())
        print(*map("\n".join, paragraphs), sep="\n\n")
    return 0
