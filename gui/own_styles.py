"""Where the styles that the user has learned are kept."""

from pathlib import Path

from PySide6.QtCore import QStandardPaths

from ..core.styles.library import STYLE_SUFFIX


def styles_folder() -> Path:
    """The same for the shell, which has no application object to give it a name."""
    data = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    return Path(data) / "Doinu" / "styles"


def own_styles() -> list[Path]:
    found = styles_folder().glob(f"[!.]*{STYLE_SUFFIX}")
    return sorted(found, key=lambda path: path.name.casefold())
