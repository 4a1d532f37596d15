"""Why an edit could not be made."""

from .noop import QT_TRANSLATE_NOOP

TEXTS = {
    "edit-out-of-range": QT_TRANSLATE_NOOP(
        "messages", "Notes must lie between {lowest} and {highest}."
    ),
    "cannot-dot": QT_TRANSLATE_NOOP(
        "messages", "That length can't take a dot. Give it a plain duration first."
    ),
    "cannot-make-triplet": QT_TRANSLATE_NOOP(
        "messages",
        "A triplet is made from one plain note or rest inside a bar, with no dot, tie or tuplet. "
        "Set its duration first.",
    ),
    "nothing-to-tie": QT_TRANSLATE_NOOP("messages", "A tie needs a next note of the same pitch."),
    "across-tuplet": QT_TRANSLATE_NOOP(
        "messages", "Those lengths don't fit the tuplet. Change its notes one at a time."
    ),
    "nothing-to-copy": QT_TRANSLATE_NOOP("messages", "Select some notes to copy."),
    "paste-into-tuplet": QT_TRANSLATE_NOOP(
        "messages", "Those notes don't fit into the tuplet. Paste them at its first note."
    ),
    "words-on-rest": QT_TRANSLATE_NOOP("messages", "Words go under notes, not under rests."),
    "no-note-to-end-phrase": QT_TRANSLATE_NOOP(
        "messages", "A phrase ends on a note. Select its last one."
    ),
    "upbeat-too-long": QT_TRANSLATE_NOOP(
        "messages", "An upbeat must be shorter than a bar, and free metre has none."
    ),
}
