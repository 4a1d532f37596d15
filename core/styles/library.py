"""The styles that ship with Doinu."""

from pathlib import Path

from ...resources import RESOURCES

SHIPPED_STYLES = ("european-song", "irish-dance", "chorale")
STYLE_SUFFIX = ".doinustyle"


def shipped_path(name: str) -> Path:
    return RESOURCES / "styles" / f"{name}{STYLE_SUFFIX}"
