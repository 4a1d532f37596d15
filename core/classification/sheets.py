"""The cells of a CSV table, as spreadsheets save it."""

import csv
import io
from collections.abc import Callable, Iterator
from pathlib import Path
from unicodedata import normalize

from ..formats.folders import reason_for
from ..formats.readers.text import encoding_of
from ..messages import DoinuError

MOST_MEGABYTES = 20
DELIMITERS = ",;\t"  # spreadsheets choose by the user's language

Row = tuple[int, list[str]]


def text_of(table: Path) -> str:
    try:
        if not table.exists():
            raise DoinuError("labels-missing", name=str(table))
        if not table.is_file() or table.stat().st_size > MOST_MEGABYTES * 2**20:
            raise DoinuError("labels-no-table", name=str(table), limit=MOST_MEGABYTES)
        data = table.read_bytes()
    except OSError as error:
        raise DoinuError("labels-damaged", name=table.name, reason=reason_for(error)) from None
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise DoinuError("labels-in-workbook", name=table.name)
    return data.decode(encoding_of(data), errors="replace").removeprefix("\ufeff")


def rows_in(text: str, delimiter: str, name: str) -> Iterator[Row]:
    """Numbered as a spreadsheet shows them, without the blank ones."""
    cells = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        yield from ((number, row) for number, row in enumerate(cells, 1) if "".join(row).strip())
    except csv.Error as error:
        raise DoinuError("labels-damaged", name=name, reason=str(error)) from None


def records_of(
    table: Path, columns: Callable[[list[str]], list[str]]
) -> list[tuple[int, dict[str, str]]] | None:
    """The rows below the header, if there is one: the first row that `columns` gives names to."""
    text = text_of(table)
    for delimiter in DELIMITERS:
        rows = rows_in(text, delimiter, table.name)
        names = ([tidy(cell).casefold() for cell in row] for _, row in rows)
        if header := next(filter(None, map(columns, names)), None):
            return [(number, dict(zip(header, row, strict=False))) for number, row in rows]
    return None


def tidy(text: str) -> str:
    return normalize("NFC", " ".join(text.split()))
