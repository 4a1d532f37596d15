"""The files that were last opened or saved, shared by every window."""

from pathlib import Path

from PySide6.QtCore import QSettings

MOST_RECENT = 10


def recent_files() -> list[Path]:
    """Latest first."""
    names = QSettings().value("recent")
    # An INI file reads a list of one back as its only entry.
    return [Path(str(name)) for name in (names if isinstance(names, list) else [names]) if name]


def remember_file(path: Path) -> None:
    _store([*dict.fromkeys([path.absolute(), *recent_files()])][:MOST_RECENT])


def forget_file(path: Path) -> None:
    _store([each for each in recent_files() if each != path.absolute()])


def forget_files() -> None:
    _store([])


def _store(paths: list[Path]) -> None:
    QSettings().setValue("recent", list(map(str, paths)))
