"""Doinu's folders among the user's own.

They are the same for the shell, which has no application object to give them a name.
"""

from pathlib import Path

from PySide6.QtCore import QStandardPaths

_Place = QStandardPaths.StandardLocation


def cache_folder(part: str) -> Path:
    """For what can be made again."""
    return _ours(_Place.GenericCacheLocation) / part


def data_folder(part: str) -> Path:
    return _ours(_Place.GenericDataLocation) / part


def state_folder() -> Path:
    return _ours(_Place.GenericStateLocation)


def _ours(place: QStandardPaths.StandardLocation) -> Path:
    return Path(QStandardPaths.writableLocation(place)) / "Doinu"
