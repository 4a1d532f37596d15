"""What engraving needs from the process: a locale, fonts and one verovio toolkit."""

import locale
import re
from base64 import b64decode
from functools import cache
from importlib.resources import files
from typing import Any

import verovio
from PySide6.QtGui import QFontDatabase, QPixmapCache

MUSIC_FONT = "Leipzig"
TEXT_FONT = "Liberation Serif"  # what verovio measures when it asks for Times
_PICTURE_CACHE_KB = 96 * 1024


def prepare_engraving() -> None:
    """Call after creating the QApplication. It is cheap to call again, and every engraving does."""
    # Qt adopts the user's locale, and under a Basque or Spanish one verovio writes decimal commas.
    locale.setlocale(locale.LC_NUMERIC, "C")
    _register_fonts()


def toolkit() -> Any:
    """The toolkit that all scores share, for the window's thread only."""
    prepare_engraving()
    return _toolkit()


@cache
def _register_fonts() -> None:
    for name in ("Leipzig.css", "Liberation.css"):
        stylesheet = (files("verovio") / "data" / name).read_text(encoding="ascii")
        for font in re.findall(r"base64,([^)]+)\)", stylesheet):
            QFontDatabase.addApplicationFontFromData(b64decode(font))
    QPixmapCache.setCacheLimit(max(QPixmapCache.cacheLimit(), _PICTURE_CACHE_KB))


@cache
def _toolkit() -> Any:
    verovio.enableLog(verovio.LOG_OFF)
    return verovio.toolkit()
