"""Show a melody's melodic and rhythmic patterns, or how well they explain a whole folder."""

from argparse import ArgumentParser, Namespace
from dataclasses import fields
from os.path import exists, isdir
from pathlib import Path

from ..core.analysis.analyse import analyse
from ..core.analysis.measures import compression, coverage
from ..core.analysis.structure import Pattern, walk
from ..core.messages import DoinuError
from .analysis_options import add_analysis, analysis_settings
from .console import complain, print_json
from .options import add_json, add_source
from .projects import read_project


def add_arguments(parser: ArgumentParser) -> None:
    add_source(parser)
    parser.add_argument(
        "--out",
        type=Path,
        metavar="DIR",
        help="where FILE is a folder: write CSV tables of its tunes, patterns and notes here",
    )
    add_json(parser)
    add_analysis(parser)


def _names_a_folder(path: Path) -> bool:
    # Path's own methods raise for a name that can't be opened.
    return isdir(path) if exists(path) else not path.suffix  # noqa: PTH110, PTH112


def _as_json(pattern: Pattern) -> dict[str, object]:
    """What only a project's pinned patterns have is left out of the others."""
    values = ((field, getattr(pattern, field.name)) for field in fields(pattern))
    stated = {field.name: value for field, value in values if value != field.default}
    return {**stated, "children": list(map(_as_json, pattern.children))}


def run(options: Namespace) -> int:
    if _names_a_folder(options.file):
        from .survey import run_survey

        return run_survey(options)
    project = read_project(options.file, options)
    if options.out:
        raise DoinuError("out-needs-folder")
    melody = project.template.melody
    structure = analyse(melody, analysis_settings(options, project.analysis), project.decisions)
    for warning in project.template.warnings:
        complain(warning)
    if options.json:
        trees = {"melodic": structure.melodic, "rhythmic": structure.rhythmic}
        print_json({name: list(map(_as_json, tree)) for name, tree in trees.items()})
        return 0
    for name, patterns in (("Melodic", structure.melodic), ("Rhythmic", structure.rhythmic)):
        print(f"{name} patterns cover {coverage(melody, patterns):.0%} of the notes")
        for pattern, depth in walk(patterns, 1):
            places = ", ".join(f"{start + 1}-{stop}" for start, stop in pattern.occurrences)
            label = "  " * depth + pattern.label
            print(
                f"{label:16} {pattern.viewpoint:11}interest {pattern.interest:5.1f}  notes {places}"
            )
    print(f"Compression: {compression(melody, structure):.2f} bits a note")
    return 0
