"""Convert, engrave or render a melody, in the format that the new file's extension names."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from ..core.analysis.analyse import analyse
from ..core.formats.keeping import is_same_file
from ..core.formats.reading import PROJECT_SUFFIX
from ..core.messages import DoinuError
from ..gui.pages.exporting import EXPORT_SUFFIXES, Export, Score
from .analysis_options import add_analysis, analysis_settings
from .console import ProgressLine, complain
from .options import add_source
from .page_options import add_pages, check_pages, prepare_pages
from .projects import read_project, write_project

_SUFFIXES = (*EXPORT_SUFFIXES, PROJECT_SUFFIX)


def add_arguments(parser: ArgumentParser) -> None:
    add_source(parser)
    parser.add_argument(
        "--out", type=Path, required=True, metavar="OUT.EXT", help=", ".join(_SUFFIXES)
    )
    add_pages(parser)
    add_analysis(parser)


def run(options: Namespace) -> int:
    out, suffix = options.out, options.out.suffix.lower()
    if suffix not in _SUFFIXES:
        raise DoinuError("unwritable-format", suffix=out.suffix, known=", ".join(_SUFFIXES))
    check_pages(suffix, options)
    project = read_project(options.file, options, needs_notes=False)
    project = replace(project, analysis=analysis_settings(options, project.analysis))
    if is_same_file(out, options.file):
        raise DoinuError("would-replace-source", name=str(out))
    melody, notices = project.template.melody, list(project.template.warnings)
    if suffix == PROJECT_SUFFIX:
        notices += write_project(project, out)
    else:
        prepare_pages(suffix)
        overlay = analyse(melody, project.analysis, project.decisions) if options.overlay else None
        Export([Score(melody, overlay)], options.paper).write(out, ProgressLine("Exporting"))
    for notice in notices:
        complain(notice)
    return 0
