"""Write variations that keep each template's patterns, as DIR/STEM-1.EXT, DIR/STEM-2.EXT, ..."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from random import randrange

from ..core.analysis.analyse import analyse
from ..core.formats.keeping import move_aside, prepare_folder
from ..core.formats.writing import WRITABLE_SUFFIXES, as_bytes, write_melody
from ..core.generation.generate import generate
from ..core.messages import DoinuError, Message, message
from ..core.music.melody import Melody
from ..core.parallel import in_parallel
from ..core.progress import Progress, unwatched
from .analysis_options import add_analysis, analysis_settings
from .console import ProgressLine, complain, printable
from .generation_options import add_generation, generation_settings
from .options import add_source, positive, read_source


@dataclass
class Outcome:
    written: list[Path] = field(default_factory=list)
    notices: list[Message] = field(default_factory=list)
    failure: Message | None = None


def add_arguments(parser: ArgumentParser) -> None:
    add_source(parser, many=True)
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="made if missing")
    parser.add_argument(
        "--count", type=positive, default=8, metavar="N", help="for each file (default: 8)"
    )
    parser.add_argument("--seed", type=int, metavar="S", help="the same seed gives the same result")
    parser.add_argument(
        "--format",
        type=lambda name: name.lower().lstrip("."),
        choices=[suffix.lstrip(".") for suffix in WRITABLE_SUFFIXES],
        default="musicxml",
    )
    add_generation(parser)
    add_analysis(parser)


def run(options: Namespace) -> int:
    files: list[Path] = list(dict.fromkeys(options.file))
    seed = randrange(1_000_000) if options.seed is None else options.seed
    work = [(file, stem, seed, options) for file, stem in zip(files, _stems(files), strict=True)]
    outcomes = (
        in_parallel(_vary_file, work, ProgressLine("Files"))
        if len(files) > 1
        else [_vary_file(*work[0], ProgressLine("Variations"))]
    )
    failures = 0
    for file, outcome in zip(files, outcomes, strict=True):
        for path in outcome.written:
            print(printable(str(path)))
        for notice in [outcome.failure] if outcome.failure else outcome.notices:
            complain(notice, about=file)
        failures += outcome.failure is not None
    if options.seed is None and failures < len(files):
        complain(message("seed-chosen", seed=seed))
    return 1 if failures else 0


def _stems(files: Sequence[Path]) -> Iterator[str]:
    """Each file's stem, numbered where an earlier file has the same."""
    own = {file.stem.casefold() for file in files}
    taken: set[str] = set()
    for file in files:
        stem = file.stem
        if stem.casefold() in taken:
            numbered = (f"{file.stem}_{number}" for number in count(2))
            stem = next(each for each in numbered if each.casefold() not in taken | own)
        taken.add(stem.casefold())
        yield stem


def _vary_file(
    file: Path, stem: str, seed: int, options: Namespace, progress: Progress = unwatched
) -> Outcome:
    outcome = Outcome()
    try:
        reading = read_source(file, options)
        outcome.notices += reading.warnings
        structure = analyse(reading.melody, analysis_settings(options))
        settings = generation_settings(options, reading.melody)
        for result in generate(
            reading.melody, structure, settings, count=options.count, seed=seed, progress=progress
        ):
            if isinstance(result, Message):
                outcome.notices.append(result)
                continue
            path = options.out / f"{stem}-{result.number}.{options.format}"
            outcome.notices += _make_room(path, result.melody, options.file)
            write_melody(result.melody, path)
            outcome.written.append(path)
    except DoinuError as error:
        outcome.failure = error.message
    return outcome


def _make_room(path: Path, melody: Melody, sources: Sequence[Path]) -> list[Message]:
    """A different file of that name, such as an earlier variation, is moved aside and kept."""
    prepare_folder(path.parent)
    if not os.path.isfile(path):  # noqa: PTH113 (unlike Path's, it takes any name)
        return []
    if any(source.exists() and source.samefile(path) for source in sources):
        raise DoinuError("would-replace-source", name=str(path))
    return move_aside(path, as_bytes(melody, path.suffix))
