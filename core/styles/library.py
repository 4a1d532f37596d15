"""The styles that ship with Doinu."""

import os
from pathlib import Path

from ...resources import RESOURCES

SHIPPED_STYLES = ("european-song", "irish-dance", "chorale")
STYLE_SUFFIX = ".doinustyle"


def shipped_path(name: str) -> Path:
    return RESOURCES / "styles" / f"{name}{STYLE_SUFFIX}"


def missing_file(style: str | None) -> Path | None:
    """The file that a style names, if it isn't there."""
    is_gone = style and style not in SHIPPED_STYLES and not os.path.isfile(style)  # noqa: PTH113
    return Path(str(style)) if is_gone else None
