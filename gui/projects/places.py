"""Where Doinu keeps what it needs after a crash."""

from pathlib import Path

from PySide6.QtCore import QStandardPaths


def recovery_folder() -> Path:
    return _state_folder() / "recovery"


def log_file() -> Path:
    return _state_folder() / "doinu.log"


def _state_folder() -> Path:
    state = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericStateLocation)
    return Path(state) / "Doinu"
