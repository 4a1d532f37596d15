"""Messages about the library of tunes."""

from .noop import QT_TRANSLATE_NOOP

TEXTS: dict[str, str] = {
    "index-damaged": QT_TRANSLATE_NOOP(
        "messages", "The library's index was damaged, and has been deleted. Refresh to rebuild it."
    ),
    "index-unusable": QT_TRANSLATE_NOOP(
        "messages",
        "The library's index in {folder} cannot be used: {reason}. Check that the disk has room "
        "and can be written, then refresh.",
    ),
}
