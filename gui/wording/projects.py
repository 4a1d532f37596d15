"""Messages about project files."""

from .noop import QT_TRANSLATE_NOOP

TEXTS: dict[str, str] = {
    "project-too-new": QT_TRANSLATE_NOOP(
        "messages",
        "The project was saved by a newer Doinu, in format version {version}, and this one reads "
        "up to version {known}. Update Doinu to open it.",
    ),
    "project-not-json": QT_TRANSLATE_NOOP(
        "messages",
        "The project is damaged or cut short at line {line}, column {column}. "
        "Mend it in a text editor, or open an earlier copy.",
    ),
    "project-damaged": QT_TRANSLATE_NOOP(
        "messages",
        "The project is damaged: {fault}. Mend it in a text editor, or open an earlier copy.",
    ),
    "project-too-deep": QT_TRANSLATE_NOOP(
        "messages",
        "The project is damaged: its values are nested too deeply. Open an earlier copy.",
    ),
    "project-encoding": QT_TRANSLATE_NOOP(
        "messages",
        "The project's text is not Unicode. Save it as UTF-8 from a text editor, "
        "or open an earlier copy.",
    ),
    "project-is-one-melody": QT_TRANSLATE_NOOP(
        "messages",
        "A project holds one finished melody, with no other tune, part, bars or grid to choose. "
        "Leave that choice out, or make it on the file that the melody came from.",
    ),
    "project-unverified": QT_TRANSLATE_NOOP(
        "messages",
        "{path} was left as it was, because the new file would not have opened. {cause} "
        "To keep the notes, export them.",
    ),
    "project-differs": QT_TRANSLATE_NOOP(
        "messages",
        "{path} was left as it was, because the new file did not read back the same. "
        "Try another disk or folder.",
    ),
    "project-style-missing": QT_TRANSLATE_NOOP(
        "messages",
        "The project's style file, {name}, is missing. Its variations are intact. To make more, "
        "choose another style, or put that file beside the project and open it again.",
    ),
    "other-version": QT_TRANSLATE_NOOP(
        "messages", "Another version of Doinu left a remark that this one can't word: {code}."
    ),
}
