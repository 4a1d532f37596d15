"""A table of attributes with a class for each row, from ARFF or CSV."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ...messages import DoinuError, Message, message
from ..sheets import records_of, text_of, tidy
from .classifier import Floats, Ints
from .columns import Column, arff_columns, csv_columns, is_arff

MANIFEST = "manifest.csv"
_MANIFEST_COLUMNS = {"file", "class_attribute"}
MOST_CLASSES = 50  # 1,225 pairs
_CLASS_NAMES = ("class", "label", "composer")
_SUFFIXES = (".arff", ".csv", ".tsv")


@dataclass(frozen=True)
class Table:
    name: str
    class_column: str
    classes: tuple[str, ...]
    labels: Ints
    numeric: Floats  # NaN where missing
    nominal: Floats  # each value's number, or NaN
    warnings: tuple[Message, ...] = ()


def read_tables(
    paths: Sequence[Path], class_column: str | None = None, ignored: Sequence[str] = ()
) -> list[Table]:
    """Of files, manifests and folders. Each counts once, or the tests would overrate it."""
    found: dict[str, tuple[Path, str | None]] = {}
    for path in paths:
        if not (listed := list(_listed(path))):
            raise DoinuError("table-none", name=str(path))
        found |= {os.path.realpath(file): (file, column) for file, column in listed}
    return [read_table(file, column or class_column, ignored) for file, column in found.values()]


def read_table(path: Path, class_column: str | None = None, ignored: Sequence[str] = ()) -> Table:
    """Columns are given by name, or by number from 1."""
    text, name = text_of(path), path.name
    columns = arff_columns(text, name) if is_arff(text, path) else csv_columns(text, name)
    target = _named(columns, class_column, name) if class_column else _usual_class(columns)
    left_out = [target, *(_named(columns, each, name) for each in ignored)]
    columns = [column for column in columns if column not in left_out]
    # In a table sorted by class, a row's number gives its class away.
    counters = [column for column in columns if _counts_rows(column)]
    warnings = [message("table-row-numbers", name=name, column=each.name) for each in counters]
    columns = [column for column in columns if column not in counters]

    classes, codes = _numbered(target.as_text())
    known = ~np.isnan(codes)
    if not known.all():
        warnings.append(message("table-unlabelled", name=name, count=int((~known).sum())))
    if not 2 <= len(classes) <= min(MOST_CLASSES, known.sum() / 2):
        values = {"column": target.name, "count": len(classes), "limit": MOST_CLASSES}
        raise DoinuError("table-classes", name=name, **values)
    if not columns:
        raise DoinuError("table-empty", name=name)

    numbers = [column.as_numbers(name) for column in columns]
    nominal = (column for column, found in zip(columns, numbers, strict=True) if found is None)
    return Table(
        name,
        target.name,
        classes,
        codes[known].astype(np.intp),
        np.reshape([each for each in numbers if each is not None], (-1, len(codes))).T[known],
        np.reshape([_numbered(each.cells)[1] for each in nominal], (-1, len(codes))).T[known],
        tuple(warnings),
    )


def _listed(path: Path) -> Iterator[tuple[Path, str | None]]:
    """The tables that a path stands for, and the class columns that a manifest gives them."""
    if not os.path.exists(path):  # noqa: PTH110 (Path's raises for a name that can't be opened)
        raise DoinuError("table-missing", name=str(path))
    if path.is_dir():
        files = {file.name.lower(): file for file in sorted(path.glob("[!.~]*"))}
        if MANIFEST in files:
            yield from _listed(files[MANIFEST])
        else:
            yield from ((file, None) for name, file in files.items() if name.endswith(_SUFFIXES))
    elif manifest := records_of(path, lambda names: names * _MANIFEST_COLUMNS.issubset(names)):
        for _, row in manifest:
            if name := row.get("file", "").strip().replace("\\", "/").replace("\0", ""):
                yield path.parent / name, tidy(row.get("class_attribute", ""))
    else:
        yield path, None


def _named(columns: list[Column], wanted: str, name: str) -> Column:
    for column in columns:
        if column.name.casefold() == tidy(wanted).casefold():
            return column
    if wanted.isdecimal() and 1 <= int(wanted) <= len(columns):
        return columns[int(wanted) - 1]
    names = ", ".join(column.name for column in columns)
    raise DoinuError("table-no-column", name=name, column=wanted, columns=names)


def _usual_class(columns: list[Column]) -> Column:
    return next((each for each in columns if each.name.casefold() in _CLASS_NAMES), columns[-1])


def _counts_rows(column: Column) -> bool:
    if not all(cell and cell.isdecimal() for cell in column.cells):
        return False
    numbers = [float(cell or 0) for cell in column.cells]
    return bool((np.diff(numbers) == 1).mean() > 0.9) if len(numbers) > 1 else False


def _numbered(cells: Sequence[str | None]) -> tuple[tuple[str, ...], Floats]:
    values = sorted({cell for cell in cells if cell is not None})
    places = {value: place for place, value in enumerate(values)}
    return tuple(values), np.array([np.nan if c is None else places[c] for c in cells], float)
