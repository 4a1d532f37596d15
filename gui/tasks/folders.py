"""The folder in which file dialogs start."""

from pathlib import Path

from PySide6.QtCore import QSettings


def last_folder() -> Path:
    folder = Path(str(QSettings().value("folder", str(Path.home()))))
    return folder if folder.is_dir() else Path.home()


def remember_folder(file: Path) -> None:
    QSettings().setValue("folder", str(file.absolute().parent))
