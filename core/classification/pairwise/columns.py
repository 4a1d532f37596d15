"""The columns of an ARFF or CSV file."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from math import isfinite
from pathlib import Path

import arff
import numpy as np

from ...messages import DoinuError
from ..sheets import DELIMITERS, Row, rows_in, tidy
from .classifier import Floats

_MISSING = {"", "?", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null"}
_SAMPLE = 200  # rows that tell the delimiter and the decimal mark
_MOST_LEVELS = 10  # a column such as 2, 3, 4, "more" is nominal; with more numbers, it has a slip
_DRESSING = str.maketrans("\N{MINUS SIGN}", "-", " '%$€£")
_NUMBER = {
    mark: re.compile(rf"[-+]?([1-9]\d{{0,2}}([{group}]\d{{3}})+|\d*)([{mark}]\d*)?([eE][-+]?\d+)?")
    for mark, group in (".,", ",.")
}
# liac-arff would cut the fractions off an integer attribute, and knows no ranges or dates.
_ATTRIBUTE = r"""(?im)^([ \t]*@attribute\s+(?:'[^']*'|"[^"]*"|\S+)\s+)"""
_NUMERIC_TYPE = re.compile(_ATTRIBUTE + r"(?:integer|real|numeric)\b.*")
_DATE_TYPE = re.compile(_ATTRIBUTE + r"date\b.*")


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: Sequence[str | None]
    rows: Sequence[int]
    mark: str | None  # the table's decimal mark; None for a column declared nominal
    is_declared: bool = False

    @cached_property
    def _values(self) -> dict[str, float]:
        """Of the cells that are numbers, with the decimal mark that reads the most."""
        cells = {cell for cell in self.cells if cell is not None}
        readings = (
            {cell: value for cell in cells if (value := _number(cell, mark)) is not None}
            for mark in ([self.mark, *_NUMBER] if self.mark else [])
        )
        return max(readings, key=len, default={})

    @property
    def _words(self) -> list[tuple[int, str]]:
        cells = zip(self.rows, self.cells, strict=True)
        return [(row, cell) for row, cell in cells if cell is not None and cell not in self._values]

    def as_numbers(self, table: str) -> Floats | None:
        """None for a nominal column."""
        if not (words := self._words):
            return np.array([self._values.get(cell or "", np.nan) for cell in self.cells])
        is_mostly_numbers = len(self._values) > _MOST_LEVELS and 2 * len(words) < len(self.cells)
        if is_mostly_numbers or (self.is_declared and self.mark):
            row, value = words[0]
            raise DoinuError("table-not-number", name=table, row=row, column=self.name, value=value)
        return None

    def as_text(self) -> Sequence[str | None]:
        """So that 1 and 1.0 are one class."""
        if self._words:
            return self.cells
        return [cell and f"{self._values[cell]:.15g}" for cell in self.cells]


def is_arff(text: str, path: Path) -> bool:
    return path.suffix.lower() == ".arff" or bool(re.search(r"(?im)^@relation\s", text))


def arff_columns(text: str, name: str) -> list[Column]:
    text = "\n".join(line.strip().expandtabs(1) for line in re.split(r"\r\n?|\n", text))
    try:
        content = arff.loads(_DATE_TYPE.sub(r"\1string", _NUMERIC_TYPE.sub(r"\1numeric", text)))
    except (arff.ArffException, ValueError, IndexError) as error:
        line = getattr(error, "line", None)
        raise DoinuError("table-bad-arff", name=name, line=line or "?") from None
    if not content["data"]:
        raise DoinuError("table-empty", name=name)
    rows = range(1, len(content["data"]) + 1)
    columns = zip(content["attributes"], zip(*content["data"], strict=True), strict=True)
    return [
        Column(tidy(title), [*map(_written, cells)], rows, "." if kind == "NUMERIC" else None, True)
        for (title, kind), cells in columns
    ]


def csv_columns(text: str, name: str) -> list[Column]:
    samples = {each: list(islice(rows_in(text, each, name), _SAMPLE)) for each in DELIMITERS}
    # Decimal commas also cut every row alike, so the comma loses a tie.
    delimiter = max(reversed(DELIMITERS), key=lambda each: _regularity(samples[each]))
    rows = _body([(n, [*map(tidy, row)]) for n, row in rows_in(text, delimiter, name)], name)
    mark = _decimal_mark(rows[:_SAMPLE], delimiter)
    numbers = [number for number, _ in rows]
    filled = [cells for cells in zip(*(row for _, row in rows), strict=True) if any(cells)]
    if _has_header(filled, mark):
        return [
            Column(cells[0] or str(place), _known(cells[1:]), numbers[1:], mark)
            for place, cells in enumerate(filled, 1)
        ]
    return [Column(str(n), _known(cells), numbers, mark) for n, cells in enumerate(filled, 1)]


def _written(value: str | float | None) -> str | None:
    if isinstance(value, float):
        return repr(value).removesuffix(".0") if value == value else None
    return value


def _known(cells: Sequence[str]) -> list[str | None]:
    """Each value in its commonest spelling, and None where it is missing."""
    usual: dict[str, str] = {}
    spellings = {
        cell: usual.setdefault(_unspelled(cell), cell)
        for cell, _ in Counter(cells).most_common()
        if cell not in _MISSING
    }
    return [spellings.get(cell) for cell in cells]


def _unspelled(cell: str) -> str:
    """Capitals tell short codes apart, such as C and c or VII and vii, but not words."""
    is_word = len(cell) > 3 or (len(cell) == 3 and cell.istitle())
    return cell.casefold() if is_word else cell


def _number(cell: str, mark: str) -> float | None:
    bare = cell.translate(_DRESSING)
    if not _NUMBER[mark].fullmatch(bare):
        return None
    try:
        value = float(bare.replace("," if mark == "." else ".", "").replace(",", "."))
    except ValueError:  # no digits
        return None
    return value if isfinite(value) else None


def _regularity(rows: list[Row]) -> int:
    return max(Counter(len(row) for _, row in rows if len(row) > 1).values(), default=0)


def _body(rows: list[Row], name: str) -> list[Row]:
    """Without titles above the table and notes below it. All its rows are as wide."""
    counts = [sum(map(bool, row)) for _, row in rows]
    enough = max(2, 0.6 * np.median(counts or [0]))
    full = [place for place, count in enumerate(counts) if count >= enough]
    if len(full) < 3:
        raise DoinuError("table-empty", name=name)
    width = Counter(len(rows[place][1]) for place in full).most_common(1)[0][0]
    wide = (place for place, (_, row) in enumerate(rows) if any(row[width - 1 :]))
    rows = rows[full[0] : max(full[-1], *wide, 0) + 1]
    for number, row in rows:
        if any(row[width:]) or len(row) < len(rows[0][1][:width]):
            raise DoinuError("table-ragged", name=name, row=number, count=len(row), width=width)
    return [(number, (row + [""] * width)[:width]) for number, row in rows]


def _decimal_mark(rows: list[Row], delimiter: str) -> str:
    """The one that reads more cells. Semicolons are saved where commas mark decimals."""
    cells = {cell for _, row in rows for cell in row}
    marks = ",." if delimiter == ";" else ".,"
    return max(marks, key=lambda mark: sum(_number(cell, mark) is not None for cell in cells))


def _has_header(columns: list[tuple[str, ...]], mark: str) -> bool:
    """A word above numbers, or only words that never come again."""
    recurs = []
    for first, *rest in columns:
        if first in _MISSING:
            continue
        if any(cell and _number(cell, mark) is None for cell in _known(rest[:_SAMPLE])):
            recurs.append(first in rest)
        elif _number(first, mark) is None:
            return True
    return bool(recurs) and not any(recurs)
