"""Messages about the patterns that the user has pinned, changed or declared."""

from .noop import QT_TRANSLATE_NOOP

TEXTS = {
    "label-length": QT_TRANSLATE_NOOP("messages", "A pattern's name needs 1 to {most} characters."),
    "label-taken": QT_TRANSLATE_NOOP(
        "messages", "Another pattern, shown or rejected, is called “{label}”. Choose another name."
    ),
    "too-few-passages": QT_TRANSLATE_NOOP(
        "messages", "A pattern needs two passages or more. Hold Ctrl and drag to select another."
    ),
    "unequal-passages": QT_TRANSLATE_NOOP(
        "messages",
        "Related passages need the same number of notes, and these have from {shortest} to "
        "{longest}.",
    ),
    "passage-too-short": QT_TRANSLATE_NOOP(
        "messages", "Each passage of a pattern needs at least {least} notes."
    ),
    "passage-past-the-end": QT_TRANSLATE_NOOP(
        "messages", "An occurrence of {label} would run past the start or the end of the melody."
    ),
    "passages-overlap": QT_TRANSLATE_NOOP(
        "messages", "Two occurrences of {label} would overlap. Shorten it, or remove one of them."
    ),
    "pins-cross": QT_TRANSLATE_NOOP(
        "messages",
        "That would cut across the pinned pattern {label}. Keep inside it, around it or clear of "
        "it, or unpin it.",
    ),
    "pin-needs-other-pitch": QT_TRANSLATE_NOOP(
        "messages",
        "The pitches cannot be made to fit {labels}, which you pinned. Unlock or select those "
        "notes, allow more pitches, or change the relation.",
    ),
    "pin-needs-other-duration": QT_TRANSLATE_NOOP(
        "messages",
        "The rhythm cannot be made to fit {labels}, which you pinned, while rests, phrase ends and "
        "locked or unselected notes stay in place. Free more notes, allow more durations, or "
        "move the pattern's ends.",
    ),
    "pin-has-other-rests": QT_TRANSLATE_NOOP(
        "messages",
        "The passages of {labels} have different rests, and a variation keeps every rest. Make "
        "the rests alike in the template, or move the pattern's ends.",
    ),
    "rhythm-too-fine": QT_TRANSLATE_NOOP(
        "messages",
        "The shortest and the longest durations lie too far apart to make new rhythms of them. "
        "Change those notes in the template, or vary only the melody.",
    ),
    "pin-needs-new-rhythm": QT_TRANSLATE_NOOP(
        "messages",
        "The rhythm is kept as it is, and does not follow {labels}. Vary the rhythm too to have it "
        "followed.",
    ),
    "pin-needs-new-melody": QT_TRANSLATE_NOOP(
        "messages",
        "The pitches are kept as they are, and do not follow {labels}. Vary the melody too to have "
        "it followed.",
    ),
}
