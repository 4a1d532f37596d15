"""How surprising each viewpoint value is, by a zero-order model of a corpus.

`python -m training.background` counts the corpus.
"""

import json
from collections.abc import Iterable
from functools import cache
from math import log

from ...resources import RESOURCES
from .surface import REST, Value
from .viewpoints import DURATION, DURATION_CONTOUR, MELODIC

DURATION_AFTER_REST = f"{REST}+{DURATION.name}"
TABLES = (
    *(viewpoint.name for viewpoint in MELODIC),
    *(f"{viewpoint.name}+{DURATION_CONTOUR.name}" for viewpoint in MELODIC),
    DURATION.name,
    DURATION_AFTER_REST,
)

# Multiples of this add up without rounding, so equally likely patterns tie exactly.
_GRAIN = 2.0**-32


def surprises(table: str, values: Iterable[Value]) -> list[float]:
    """The negative natural log of each value's probability."""
    seen, unseen = _model(table)
    return [seen.get(value, unseen) for value in values]


@cache
def _model(table: str) -> tuple[dict[Value, float], float]:
    """Add-one smoothing, with one more share for any value that the corpus lacks."""
    rows = _counts()[table]
    total = sum(row[-1] + 1 for row in rows) + 1

    def surprise(count: int) -> float:
        return round(log(total / (count + 1)) / _GRAIN) * _GRAIN

    return {tuple(value): surprise(count) for *value, count in rows}, surprise(0)


@cache
def _counts() -> dict[str, list[list[int]]]:
    """In each table, a row is a value and then its count."""
    source = RESOURCES / "models" / "background.json"
    return dict(json.loads(source.read_bytes())["counts"])
