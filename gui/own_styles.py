"""Where the styles that the user has learned are kept."""

from pathlib import Path

from ..core.styles.library import STYLE_SUFFIX
from .user_folders import data_folder


def styles_folder() -> Path:
    return data_folder("styles")


def own_styles() -> list[Path]:
    found = styles_folder().glob(f"[!.]*{STYLE_SUFFIX}")
    return sorted(found, key=lambda path: path.name.casefold())
