"""Any source as a project, so that a command obeys one where it is given one."""

from argparse import Namespace
from pathlib import Path

from ..core.formats.keeping import move_aside
from ..core.formats.reading import is_project
from ..core.messages import DoinuError, Message
from ..core.project.project import Project, SavedTemplate
from .options import choices_in, read_source


def read_project(path: Path, options: Namespace, *, needs_notes: bool = True) -> Project:
    """A tune's file gives one with the default settings."""
    if not is_project(path):
        reading = read_source(path, options)
        melody = reading.melody
        return Project(SavedTemplate(melody, reading.warnings, melody.credit, path.name))
    from ..core.formats.readers.project import check_whole  # a plain tune need not load these
    from ..core.project.files import open_project
    from ..gui.own_styles import styles_folder

    project = open_project(path, [styles_folder()]).project
    check_whole(options.tune, choices_in(options))
    if needs_notes and not project.template.melody.notes:
        raise DoinuError("no-notes")
    return project


def write_project(project: Project, path: Path) -> list[Message]:
    """Another project of that name may hold hours of work, so it is moved aside and kept."""
    from ..core.project.files import save_project

    notices: list[Message] = []
    save_project(project, path, lambda data: notices.extend(move_aside(path.resolve(), data)))
    return notices
