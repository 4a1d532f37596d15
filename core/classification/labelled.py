"""A labelled collection: a folder with a subfolder for each class, or a table of files."""

import csv
import io
import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from ..formats.folders import check_folder, files_under, reason_for
from ..formats.readers.text import encoding_of
from ..messages import DoinuError

TABLE_IN_FOLDER = "labels.csv"
MOST_MEGABYTES = 20
_LABEL_COLUMNS = ("label", "composer")
_DELIMITERS = ",;\t"  # spreadsheets choose by the user's language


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
            yield Labelled(folder / name, name, _tidy(name.partition("/")[0]), name)


def _in_table(table: Path) -> Iterator[Labelled]:
    spellings: dict[str, str] = {}
    for number, row in _rows(table):
        name, label = row.get("file", "").strip(), _tidy(row.get("label", ""))
        if not (name and label) or "\0" in name:
            raise DoinuError("labels-row-incomplete", name=table.name, row=number)
        yield Labelled(
            table.parent / name.replace("\\", "/"),
            name,
            spellings.setdefault(label.casefold(), label),
            _tidy(row.get("work", "")).casefold() or name,
        )


def _rows(table: Path) -> Iterator[tuple[int, dict[str, str]]]:
    """Numbered as a spreadsheet shows them, without the blank ones and those above the header."""
    text = _text_of(table)
    for delimiter in _DELIMITERS:
        cells = csv.reader(
            io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True
        )
        rows = ((number, row) for number, row in enumerate(cells, 1) if "".join(row).strip())
        try:
            header = next(filter(None, (_columns(row) for _, row in rows)), None)
            if header:
                yield from ((n, dict(zip(header, row, strict=False))) for n, row in rows)
                return
        except csv.Error as error:
            raise DoinuError("labels-damaged", name=table.name, reason=str(error)) from None
    raise DoinuError("labels-no-header", name=table.name)


def _columns(row: list[str]) -> list[str]:
    """Their names, if the row is a header."""
    names = [_tidy(cell).casefold() for cell in row]
    label = next((name for name in _LABEL_COLUMNS if name in names), None)
    return ["label" if name == label else name for name in names] * bool(label and "file" in names)


def _text_of(table: Path) -> str:
    try:
        if not table.is_file() or table.stat().st_size > MOST_MEGABYTES * 2**20:
            raise DoinuError("labels-no-table", name=str(table), limit=MOST_MEGABYTES)
        data = table.read_bytes()
    except OSError as error:
        raise DoinuError("labels-damaged", name=table.name, reason=reason_for(error)) from None
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise DoinuError("labels-in-workbook", name=table.name)
    return data.decode(encoding_of(data), errors="replace").removeprefix("\ufeff")


def _once_each(files: Iterator[Labelled], table: Path) -> list[Labelled]:
    """A file listed twice would be found as its own nearest neighbour."""
    first: dict[str, Labelled] = {}
    for file in files:
        if first.setdefault(os.path.normpath(file.path), file).label != file.label:
            raise DoinuError("labels-disagree", name=table.name, file=file.name)
    return list(first.values())


def _tidy(text: str) -> str:
    return normalize("NFC", " ".join(text.split()))
