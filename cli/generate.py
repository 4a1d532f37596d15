"""Write variations that keep each template's patterns, as DIR/STEM-1.EXT, DIR/STEM-2.EXT, ..."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from random import randrange

from ..core.analysis.analyse import analyse
from ..core.analysis.structure import Structure
from ..core.formats.keeping import is_same_file, move_aside, prepare_folder
from ..core.formats.writing import write_atomically
from ..core.generation.generate import generate
from ..core.generation.variation import Variation
from ..core.messages import DoinuError, Message, message
from ..core.parallel import in_parallel
from ..core.progress import Progress, unwatched
from ..gui.pages.exporting import EXPORT_SUFFIXES, PAGE_SUFFIXES, Export, Score
from .analysis_options import add_analysis, analysis_settings
from .console import ProgressLine, complain, printable
from .generation_options import add_generation, generation_settings
from .options import add_source, positive
from .page_options import add_pages, check_pages, prepare_pages
from .projects import read_project


@dataclass
class Outcome:
    written: list[Path] = field(default_factory=list)
    notices: list[Message] = field(default_factory=list)
    failure: Message | None = None
    has_fresh_seed: bool = False


def add_arguments(parser: ArgumentParser) -> None:
    add_source(parser, many=True)
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="made if missing")
    parser.add_argument("--count", type=positive, metavar="N", help="for each file (default: 8)")
    parser.add_argument("--seed", type=int, metavar="S", help="the same seed gives the same result")
    parser.add_argument(
        "--format",
        type=lambda name: name.lower().lstrip("."),
        choices=[suffix.lstrip(".") for suffix in EXPORT_SUFFIXES],
        default="musicxml",
    )
    add_pages(parser)
    add_generation(parser)
    add_analysis(parser)


def run(options: Namespace) -> int:
    check_pages(f".{options.format}", options)
    files: list[Path] = list(dict.fromkeys(options.file))
    seed = randrange(1_000_000)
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
    if any(outcome.has_fresh_seed and not outcome.failure for outcome in outcomes):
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
    file: Path, stem: str, fresh_seed: int, options: Namespace, progress: Progress = unwatched
) -> Outcome:
    outcome = Outcome()
    try:
        project = read_project(file, options)
        melody = project.template.melody
        outcome.notices += project.template.warnings
        structure = analyse(melody, analysis_settings(options, project.analysis), project.decisions)
        settings = generation_settings(options, project)
        fixed = project.fixed_seed if options.seed is None else options.seed
        outcome.has_fresh_seed = fixed is None
        seed, wanted = fresh_seed if fixed is None else fixed, options.count or project.count
        for result in generate(
            melody, structure, settings, count=wanted, seed=seed, progress=progress
        ):
            if isinstance(result, Message):
                outcome.notices.append(result)
                continue
            path = options.out / f"{stem}-{result.number}.{options.format}"
            contents = _contents(result, structure, options)
            outcome.notices += _make_room(path, contents, options.file)
            write_atomically(path, contents)
            outcome.written.append(path)
    except DoinuError as error:
        outcome.failure = error.message
    return outcome


def _contents(variation: Variation, structure: Structure, options: Namespace) -> bytes:
    melody, suffix = variation.melody, f".{options.format}"
    if suffix in PAGE_SUFFIXES:  # on paper there is no file name to tell them apart
        melody = replace(melody, title=f"{melody.title} ({variation.number})")
    prepare_pages(suffix)
    score = Score(melody, structure if options.overlay else None)
    return Export([score], options.paper).as_bytes(suffix)


def _make_room(path: Path, contents: bytes, sources: Sequence[Path]) -> list[Message]:
    """A different file of that name, such as an earlier variation, is moved aside and kept."""
    prepare_folder(path.parent)
    if not os.path.isfile(path):  # noqa: PTH113 (unlike Path's, it takes any name)
        return []
    if any(is_same_file(source, path) for source in sources):
        raise DoinuError("would-replace-source", name=str(path))
    return move_aside(path, contents)
