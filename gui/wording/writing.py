"""Messages about writing files."""

from .noop import QT_TRANSLATE_NOOP

TEXTS: dict[str, str] = {
    "unwritable-format": QT_TRANSLATE_NOOP(
        "messages",
        "Doinu cannot save a file whose name ends in “{suffix}”. End the name in one of {known}.",
    ),
    "nothing-to-write": QT_TRANSLATE_NOOP(
        "messages", "The melody is empty, so there is nothing to save. Add a note first."
    ),
    "unwritable-pitch": QT_TRANSLATE_NOOP(
        "messages",
        "Note {number} ({pitch}) is too high or too low for a {suffix} file. "
        "Move it by an octave, or save in another format.",
    ),
    "only-rests-to-sound": QT_TRANSLATE_NOOP(
        "messages", "The melody has only rests, so there is no sound to save. Add a note first."
    ),
    "sound-too-long": QT_TRANSLATE_NOOP(
        "messages",
        "The melody lasts {minutes} minutes, and a sound file may last {limit} at most. "
        "Choose a faster tempo, or save it as MIDI.",
    ),
    "file-read-only": QT_TRANSLATE_NOOP(
        "messages", "{path} is read-only, and was left as it is. Save under another name."
    ),
    "no-folder-to-save-in": QT_TRANSLATE_NOOP(
        "messages", "The folder {folder} does not exist. Create it, or save somewhere else."
    ),
    "cannot-save": QT_TRANSLATE_NOOP(
        "messages",
        "{path} could not be saved ({reason}). Nothing was lost. Try another name or folder.",
    ),
}
