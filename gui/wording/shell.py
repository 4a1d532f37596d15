"""Messages that only the shell commands give."""

from .noop import QT_TRANSLATE_NOOP

TEXTS = {
    "no-display": QT_TRANSLATE_NOOP(
        "messages", "The window needs a display. These commands work without one: {commands}."
    ),
    "would-replace-source": QT_TRANSLATE_NOOP(
        "messages", "{name} is being read, and would be lost. Write to another name or folder."
    ),
    "folder-unusable": QT_TRANSLATE_NOOP(
        "messages", "Nothing can be written in the folder {name}: {reason}."
    ),
    "no-such-note": QT_TRANSLATE_NOOP(
        "messages", "There is no note {number}: the melody has {count}."
    ),
    "moved-aside": QT_TRANSLATE_NOOP("messages", "The earlier {name} is now {kept}."),
    "seed-chosen": QT_TRANSLATE_NOOP("messages", "--seed {seed} gives these variations again."),
}
