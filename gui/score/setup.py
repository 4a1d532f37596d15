"""What engraving needs from the process: a locale, fonts and a verovio toolkit."""

import locale
import re
from base64 import b64decode
from functools import cache
from importlib.resources import files
from threading import local
from typing import Any

import verovio
from PySide6.QtGui import QFontDatabase, QPixmapCache

MUSIC_FONT = "Leipzig"
TEXT_FONT = "Liberation Serif"  # what verovio measures when it asks for Times
_PICTURE_CACHE_KB = 96 * 1024
_DATA = files("verovio") / "data"
_of_thread = local()


def prepare_engraving() -> None:
    """Call after creating the QApplication. It is cheap to call again, and every engraving does."""
    # Qt adopts the user's locale, and under a Basque or Spanish one verovio writes decimal commas.
    locale.setlocale(locale.LC_NUMERIC, "C")
    _register_fonts()


def toolkit() -> Any:
    """The calling thread's own."""
    prepare_engraving()
    if not hasattr(_of_thread, "toolkit"):
        _of_thread.toolkit = bare_toolkit()
    return _of_thread.toolkit


def bare_toolkit() -> Any:
    """For a process that has no QApplication."""
    verovio.enableLog(verovio.LOG_OFF)
    verovio.setDefaultResourcePath(str(_DATA))  # which verovio keeps for each thread
    return verovio.toolkit()


@cache
def _register_fonts() -> None:
    for name in ("Leipzig.css", "Liberation.css"):
        stylesheet = (_DATA / name).read_text(encoding="ascii")
        for font in re.findall(r"base64,([^)]+)\)", stylesheet):
            QFontDatabase.addApplicationFontFromData(b64decode(font))
    QPixmapCache.setCacheLimit(max(QPixmapCache.cacheLimit(), _PICTURE_CACHE_KB))
