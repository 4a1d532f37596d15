"""What can be wrong with a table that the pairwise classifiers are compared on."""

from .noop import QT_TRANSLATE_NOOP

TEXTS = {
    "table-none": QT_TRANSLATE_NOOP("messages", "{name} holds no ARFF or CSV tables."),
    "table-missing": QT_TRANSLATE_NOOP("messages", "There is no table or folder {name}."),
    "table-empty": QT_TRANSLATE_NOOP(
        "messages", "{name} needs several rows, each with a class and at least one attribute."
    ),
    "table-bad-arff": QT_TRANSLATE_NOOP(
        "messages",
        "{name} can't be read as ARFF at line {line}. Check that every attribute is declared once, "
        "and that each row has a value of the declared kind for each.",
    ),
    "table-ragged": QT_TRANSLATE_NOOP(
        "messages",
        "Row {row} of {name} has {count} cells where the others have {width}. Save it again from "
        "a spreadsheet, with one table in the sheet.",
    ),
    "table-not-number": QT_TRANSLATE_NOOP(
        "messages",
        "Row {row} of {name} has “{value}” among the numbers of column “{column}”. Correct it, or "
        "empty the cell if the value is unknown.",
    ),
    "table-no-column": QT_TRANSLATE_NOOP(
        "messages", "{name} has no column “{column}”. Its columns are: {columns}."
    ),
    "table-classes": QT_TRANSLATE_NOOP(
        "messages",
        "Column “{column}” of {name} can't be the class: it should have 2 to {limit} values that "
        "recur, and has {count}. Name the right column with --class.",
    ),
    "table-few-rows": QT_TRANSLATE_NOOP(
        "messages", "{name} has {rows} rows, too few for {folds} folds. Lower --folds."
    ),
    "table-not-kept": QT_TRANSLATE_NOOP("messages", "The folds can't be saved in {name}: {reason}"),
    "table-row-numbers": QT_TRANSLATE_NOOP(
        "messages", "Column “{column}” of {name} only numbers the rows, and is left out."
    ),
    "table-unlabelled": QT_TRANSLATE_NOOP(
        "messages", "Rows of {name} without a class are left out: {count}."
    ),
}
