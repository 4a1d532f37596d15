"""Where the pieces that have been read, and the models learned from them, are kept."""

from pathlib import Path

from PySide6.QtCore import QStandardPaths


def cache_folder(part: str) -> Path:
    cache = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericCacheLocation)
    return Path(cache) / "Doinu" / part
