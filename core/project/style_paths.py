"""How a project names a style file, so that both can be moved or sent on."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path, PureWindowsPath

from ..generation.settings import GenerationSettings
from ..styles.library import SHIPPED_STYLES
from .project import Project, SavedTake


def with_portable_styles(project: Project, folder: Path) -> Project:
    """Named from the project's folder where they lie in it, and never with the user's name."""

    def portable(style: str) -> str:
        path = Path(style).absolute()
        for base, prefix in ((folder.absolute(), "./"), (Path.home(), "~/")):
            if path.is_relative_to(base):
                return prefix + path.relative_to(base).as_posix()
        return path.as_posix()

    return _with_style_files(project, portable)


def with_styles_found(project: Project, folder: Path, elsewhere: Sequence[Path]) -> Project:
    """Where the project says, or else by the file's name beside it or in those other folders."""

    def found(style: str) -> str:
        said = Path.home() / style[2:] if style.startswith("~/") else folder.absolute() / style
        name = PureWindowsPath(style).name  # which ends at either kind of slash
        places = (said, *(each.absolute() / name for each in (folder, *elsewhere)))
        return str(next(filter(os.path.isfile, places), said))

    return _with_style_files(project, found)


def _with_style_files(project: Project, rename: Callable[[str], str]) -> Project:
    def settings(old: GenerationSettings) -> GenerationSettings:
        if old.style is None or old.style in SHIPPED_STYLES:
            return old
        return replace(old, style=rename(old.style))

    def takes(old: Sequence[SavedTake]) -> tuple[SavedTake, ...]:
        return tuple(
            replace(t, variation=replace(t.variation, settings=settings(t.variation.settings)))
            for t in old
        )

    return replace(
        project,
        generation=settings(project.generation),
        batch=project.batch and replace(project.batch, takes=takes(project.batch.takes)),
        kept_earlier=takes(project.kept_earlier),
    )
