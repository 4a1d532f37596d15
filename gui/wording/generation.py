"""Messages about generation and styles."""

from .noop import QT_TRANSLATE_NOOP

TEXTS = {
    "pattern": QT_TRANSLATE_NOOP("messages", "pattern {label}"),
    "repeat": QT_TRANSLATE_NOOP("messages", "the repeat"),
    "nothing-to-vary": QT_TRANSLATE_NOOP("messages", "The template has no notes to vary."),
    "no-pitch-allowed": QT_TRANSLATE_NOOP(
        "messages", "No pitch is allowed. Add some to the pitch vocabulary."
    ),
    "no-duration-allowed": QT_TRANSLATE_NOOP(
        "messages", "No duration is allowed. Add some to the duration vocabulary."
    ),
    "copies-cannot-agree": QT_TRANSLATE_NOOP(
        "messages",
        "Notes {first} and {second} must be alike, but no allowed value suits both. "
        "Allow more values, or ask for fewer patterns.",
    ),
    "relation-cannot-hold": QT_TRANSLATE_NOOP(
        "messages",
        "The allowed values cannot keep {relation}. Allow more, or ask for fewer patterns.",
    ),
    "passages": QT_TRANSLATE_NOOP("messages", "the passages from notes {first} and {second}"),
    "contrast-cannot-hold": QT_TRANSLATE_NOOP(
        "messages",
        "To keep the form, {passages} must differ, and these settings leave no way. "
        "Allow more pitches or durations, or free more notes.",
    ),
    "leap-too-small": QT_TRANSLATE_NOOP(
        "messages",
        "Note {second} cannot be reached from note {first} within the largest leap. "
        "Allow a larger leap or more pitches, or free more notes.",
    ),
    "stretch-cannot-be-filled": QT_TRANSLATE_NOOP(
        "messages",
        "Notes {first} to {last}, around bar {bar}, must last {quarters} quarter notes together, "
        "and the allowed durations cannot add up to that. Allow more durations.",
    ),
    "fixed-duration-not-allowed": QT_TRANSLATE_NOOP(
        "messages",
        "Note {first}, in bar {bar}, is held in place by the patterns, rests or phrase ends around "
        "it, so it must last {quarters} quarter notes. Allow that duration.",
    ),
    "nothing-free": QT_TRANSLATE_NOOP(
        "messages",
        "With these notes locked or left unselected, the patterns leave nothing that can change. "
        "Free more notes, or ask for fewer patterns.",
    ),
    "style-missing": QT_TRANSLATE_NOOP(
        "messages", "There is no style file {name}. The styles that come with Doinu are {shipped}."
    ),
    "style-unreadable": QT_TRANSLATE_NOOP("messages", "The style {name} cannot be read: {reason}."),
    "style-damaged": QT_TRANSLATE_NOOP(
        "messages", "{name} is not a Doinu style, or is damaged. Learn the style again."
    ),
    "style-too-new": QT_TRANSLATE_NOOP(
        "messages", "The style {name} was made by a newer Doinu. Update Doinu to use it."
    ),
    "too-few-tunes": QT_TRANSLATE_NOOP(
        "messages", "A style needs at least {least} different tunes. Usable ones found: {found}."
    ),
    "one-pitch-allowed": QT_TRANSLATE_NOOP(
        "messages", "Only the template's one pitch is allowed. Add some to the pitch vocabulary."
    ),
    "one-duration-allowed": QT_TRANSLATE_NOOP(
        "messages",
        "Only the template's one duration is allowed. Add a shorter and a longer one to the "
        "duration vocabulary.",
    ),
    "no-other-melody": QT_TRANSLATE_NOOP(
        "messages",
        "The patterns and the allowed pitches leave no melody but the template's. "
        "Allow more pitches, or ask for fewer patterns.",
    ),
    "no-other-rhythm": QT_TRANSLATE_NOOP(
        "messages",
        "The patterns and the allowed durations leave no rhythm but the template's. "
        "Allow more durations, or ask for fewer patterns.",
    ),
    "no-other-both": QT_TRANSLATE_NOOP(
        "messages",
        "The patterns and the allowed pitches and durations leave nothing but the template. "
        "Allow more of them, or ask for fewer patterns.",
    ),
    "fewer-variations": QT_TRANSLATE_NOOP(
        "messages",
        "The patterns and the vocabularies leave room for only {found} of the {asked} variations.",
    ),
    "held-outside-range": QT_TRANSLATE_NOOP(
        "messages",
        "Locked or unselected notes outside the singer's range stay there: {count} of them.",
    ),
    "rhythm-kept": QT_TRANSLATE_NOOP(
        "messages",
        "Only the melody varies: the patterns and the allowed durations leave no other rhythm.",
    ),
    "melody-kept": QT_TRANSLATE_NOOP(
        "messages",
        "Only the rhythm varies: the patterns and the allowed pitches leave no other melody.",
    ),
}
