"""Messages about pages and printing."""

from .noop import QT_TRANSLATE_NOOP

TEXTS: dict[str, str] = {
    "too-long-for-png": QT_TRANSLATE_NOOP(
        "messages",
        "The score takes {pages} pages, too many to be legible in one PNG picture. "
        "Export it as PDF or SVG.",
    ),
    "overlay-needs-pages": QT_TRANSLATE_NOOP(
        "messages",
        "A {suffix} file cannot show the patterns. Leave out --overlay, or write PDF, SVG or PNG.",
    ),
    "paper-too-small": QT_TRANSLATE_NOOP(
        "messages",
        "The margins leave no room for music. Choose larger paper or narrower margins.",
    ),
    "no-such-pages": QT_TRANSLATE_NOOP(
        "messages", "Nothing was printed, since the last page is {count}. Choose earlier pages."
    ),
    "cannot-print": QT_TRANSLATE_NOOP(
        "messages",
        "The printer or the file did not take the pages. Check it, or export a PDF and print that.",
    ),
}
