"""A labelled collection: a folder with a subfolder for each class, or a table of files."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..formats.folders import check_folder, files_under
from ..messages import DoinuError
from .sheets import records_of, tidy

TABLE_IN_FOLDER = "labels.csv"
_LABEL_COLUMNS = ("label", "composer")


class Labelled(NamedTuple):
    path: Path
    name: str  # as the table has it, or from the folder down
    label: str
    work: str  # files that share it stay in one fold; a file alone has its own


def labelled_files(path: Path) -> list[Labelled]:
    """A folder's own `labels.csv` counts before its subfolders."""
    if not path.is_dir():
        files = _once_each(_in_table(path), path)
    elif (path / TABLE_IN_FOLDER).is_file():
        return labelled_files(path / TABLE_IN_FOLDER)
    else:
        files = list(_in_subfolders(path))
    if not files:
        raise DoinuError("labels-none", name=path.name)
    return files


def _in_subfolders(folder: Path) -> Iterator[Labelled]:
    check_folder(folder)
    for name in files_under(folder, set()):
        if isinstance(name, str) and "/" in name:
            yield Labelled(folder / name, name, tidy(name.partition("/")[0]), name)


def _in_table(table: Path) -> Iterator[Labelled]:
    spellings: dict[str, str] = {}
    if (records := records_of(table, _columns)) is None:
        raise DoinuError("labels-no-header", name=table.name)
    for number, row in records:
        name, label = row.get("file", "").strip(), tidy(row.get("label", ""))
        if not (name and label) or "\0" in name:
            raise DoinuError("labels-row-incomplete", name=table.name, row=number)
        yield Labelled(
            table.parent / name.replace("\\", "/"),
            name,
            spellings.setdefault(label.casefold(), label),
            tidy(row.get("work", "")).casefold() or name,
        )


def _columns(names: list[str]) -> list[str]:
    """Nothing, unless the row is a header."""
    label = next((name for name in _LABEL_COLUMNS if name in names), None)
    return ["label" if name == label else name for name in names] * bool(label and "file" in names)


def _once_each(files: Iterator[Labelled], table: Path) -> list[Labelled]:
    """A file listed twice would be found as its own nearest neighbour."""
    first: dict[str, Labelled] = {}
    for file in files:
        if first.setdefault(os.path.normpath(file.path), file).label != file.label:
            raise DoinuError("labels-disagree", name=table.name, file=file.name)
    return list(first.values())
