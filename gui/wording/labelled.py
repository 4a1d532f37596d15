"""What can be wrong with a labelled collection."""

from .noop import QT_TRANSLATE_NOOP

TEXTS = {
    "labels-none": QT_TRANSLATE_NOOP(
        "messages",
        "{name} holds no labelled files. Put the files of each class in a subfolder of its own, "
        "or list them in a CSV table.",
    ),
    "labels-missing": QT_TRANSLATE_NOOP(
        "messages", "There is no folder or table {name}. If it has moved, choose it again."
    ),
    "labels-no-table": QT_TRANSLATE_NOOP(
        "messages", "{name} is neither a folder nor a CSV table of at most {limit} MB."
    ),
    "labels-in-workbook": QT_TRANSLATE_NOOP(
        "messages", "{name} is a workbook or an archive. Save the table as CSV."
    ),
    "labels-damaged": QT_TRANSLATE_NOOP("messages", "The table {name} can't be read: {reason}"),
    "labels-no-header": QT_TRANSLATE_NOOP(
        "messages",
        "{name} needs a header row with the columns “file” and either “label” or “composer”.",
    ),
    "labels-row-incomplete": QT_TRANSLATE_NOOP(
        "messages", "Row {row} of {name} lacks its file or its label."
    ),
    "labels-disagree": QT_TRANSLATE_NOOP(
        "messages", "{name} lists {file} twice, with different labels."
    ),
}
