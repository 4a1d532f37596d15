"""Messages about the thesis's methods."""

from .noop import QT_TRANSLATE_NOOP

TEXTS = {
    "note-labels": QT_TRANSLATE_NOOP("messages", "the note labels"),
    "too-few-pitches-for-labels": QT_TRANSLATE_NOOP(
        "messages",
        "The note labels need {labels} different pitches, more than the {pitches} allowed. "
        "Allow more pitches, or keep the patterns instead of the labels.",
    ),
    "ngrams-damaged": QT_TRANSLATE_NOOP(
        "messages", "This style's n-gram models are damaged. Learn it again, or choose another."
    ),
}
