"""Messages about reading a folder, learning a style from it and analysing it."""

from .noop import QT_TRANSLATE_NOOP

TEXTS: dict[str, str] = {
    "folder-missing": QT_TRANSLATE_NOOP("messages", "There is no folder {folder}. Check its name."),
    "not-a-folder": QT_TRANSLATE_NOOP(
        "messages", "{folder} is a file. Choose the folder that holds the tunes."
    ),
    "folder-unreadable": QT_TRANSLATE_NOOP(
        "messages", "The folder {folder} cannot be opened: {reason}."
    ),
    "folder-empty": QT_TRANSLATE_NOOP(
        "messages",
        "The folder {folder} is empty. Choose one with MusicXML, MIDI, ABC or kern files.",
    ),
    "folder-without-tunes": QT_TRANSLATE_NOOP(
        "messages",
        "Nothing in the folder {folder} could be used ({count} skipped). Choose one with "
        "MusicXML, MIDI, ABC or kern tunes.",
    ),
    "as-it-is": "{text}",
    "entry-tune": QT_TRANSLATE_NOOP("messages", "{file}, tune {tune}"),
    "entry-skipped": QT_TRANSLATE_NOOP("messages", "Skipped {entry}: {reason}"),
    "tune-fault": QT_TRANSLATE_NOOP(
        "messages", "Doinu met a fault of its own with this tune: {error}"
    ),
    "tune-duplicate": QT_TRANSLATE_NOOP("messages", "It is the same tune as {entry}."),
    "tune-repetitive": QT_TRANSLATE_NOOP(
        "messages", "{percent}% of its notes lie in runs of {run} or more on one pitch."
    ),
    "tune-too-short": QT_TRANSLATE_NOOP(
        "messages", "It has fewer than {least} notes, which is too few to learn from."
    ),
    "worker-stopped": QT_TRANSLATE_NOOP(
        "messages",
        "One of Doinu's worker processes was stopped, perhaps for lack of memory. Close other "
        "programs and try again.",
    ),
    "out-is-folder": QT_TRANSLATE_NOOP("messages", "{path} is a folder. Name a file inside it."),
    "out-needs-folder": QT_TRANSLATE_NOOP(
        "messages", "--out writes the tables of a whole folder. Name a folder, or use --json."
    ),
    "style-name-european-song": QT_TRANSLATE_NOOP("messages", "European song"),
    "style-name-irish-dance": QT_TRANSLATE_NOOP("messages", "Irish dance tunes"),
    "style-name-chorale": QT_TRANSLATE_NOOP("messages", "Chorale melodies"),
    "style-source-european-song": QT_TRANSLATE_NOOP(
        "messages",
        "Folk songs of the Essen collection, whose permission covers non-commercial use.",
    ),
    "style-source-irish-dance": QT_TRANSLATE_NOOP(
        "messages", "O'Neill's Music of Ireland, Ryan's Mammoth Collection and Aird's Airs."
    ),
    "style-source-chorale": QT_TRANSLATE_NOOP("messages", "The sopranos of Bach's chorales."),
    "style-learned": QT_TRANSLATE_NOOP(
        "messages", "Tunes learned: {tunes}, starting from the style “{start}”."
    ),
    "style-measured": QT_TRANSLATE_NOOP(
        "messages",
        "On the tunes held out ({count}), it needs {bits} bits a note where “{start}” needs "
        "{start_bits}. Fewer bits mean a closer fit.",
    ),
    "style-from-few": QT_TRANSLATE_NOOP(
        "messages", "These are few tunes. With {enough} or more, the style will be more their own."
    ),
    "style-inherits-terms": QT_TRANSLATE_NOOP(
        "messages",
        "“{start}” comes from the Essen collection, whose permission covers non-commercial use.",
    ),
    "tune-needs-file": QT_TRANSLATE_NOOP(
        "messages", "Every tune in a folder is analysed. Leave out --tune, or name one file."
    ),
}
