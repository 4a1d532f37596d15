"""Messages about a performance's rhythm, contradicted signatures, and the full score."""

from .noop import QT_TRANSLATE_NOOP

TEXTS: dict[str, str] = {
    "beat-found": QT_TRANSLATE_NOOP(
        "messages",
        "The playing does not follow the file's tempo, so Doinu found the beat, about {tempo} "
        "quarter notes a minute, and rounded the rhythm to it.",
    ),
    "beat-ignored": QT_TRANSLATE_NOOP(
        "messages", "The playing does not follow the file's tempo, but was rounded to it."
    ),
    "swing-straightened": QT_TRANSLATE_NOOP(
        "messages", "The eighth notes were played with a swing, and are written even."
    ),
    "brushed-keys-dropped": QT_TRANSLATE_NOOP(
        "messages", "Keys that were only brushed were left out."
    ),
    "stray-signatures-dropped": QT_TRANSLATE_NOOP(
        "messages", "The file has stray {signatures} that its notes contradict. They were left out."
    ),
    "stray-signatures-kept": QT_TRANSLATE_NOOP(
        "messages",
        "The file has {signatures} that its notes seem to contradict. They were kept as written.",
    ),
    "default-meters": QT_TRANSLATE_NOOP("messages", "4/4 signatures"),
    "default-keys": QT_TRANSLATE_NOOP("messages", "C major signatures"),
    "default-meters-and-keys": QT_TRANSLATE_NOOP("messages", "4/4 and C major signatures"),
    "signature-replaced": QT_TRANSLATE_NOOP(
        "messages", "The file says {written}, which its notes contradict. Doinu guessed {guess}."
    ),
    "signature-doubted": QT_TRANSLATE_NOOP(
        "messages", "The file says {written}, which was kept, but its notes suggest {guess}."
    ),
    "line-not-engraved": QT_TRANSLATE_NOOP(
        "messages",
        "A line of this score could not be engraved. Its bars can still be chosen below.",
    ),
    "barlines-doubted": QT_TRANSLATE_NOOP(
        "messages",
        "The file's barlines were kept, but its notes suggest others. An upbeat may be missing.",
    ),
}
