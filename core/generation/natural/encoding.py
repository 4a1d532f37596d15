"""Turns small integer features into the category codes that a network takes."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import ArrayLike

from ...analysis.viewpoints import Ints
from ...styles.chooser import Codes

Feature = tuple[ArrayLike, int, int]  # values, and the least and greatest that are told apart


class Encoded(NamedTuple):
    codes: Codes  # the first axis lists the features
    size: int  # every code is below it


class View(Protocol):
    """What a network is told about each of a tune's free slots.

    Training asks about all the slots of one true line, and sampling about one slot of many lines.
    Either way, only values that are known by then are read.
    """

    fixed: Encoded  # (features, free slots): what no choice affects

    def at(self, lines: Ints, rows: slice, candidates: Ints) -> tuple[Encoded, Encoded]:
        """The context (features, lines, rows) and the candidates (the same, then candidates)."""


def encode(shape: tuple[int, ...], features: Sequence[Feature], first_code: int = 0) -> Encoded:
    values, lows, highs = zip(*features, strict=True)
    codes = np.empty((len(features), *shape), dtype=np.int64)
    for row, each in enumerate(values):
        codes[row] = each
    least, greatest, offset, size = _layout(lows, highs, first_code)
    flat = codes.reshape(len(features), -1)
    np.maximum(flat, least, out=flat)
    np.minimum(flat, greatest, out=flat)
    flat += offset
    return Encoded(codes, size)


@cache
def _layout(
    lows: tuple[int, ...], highs: tuple[int, ...], first_code: int
) -> tuple[Ints, Ints, Ints, int]:
    least, greatest = np.array([lows, highs])[:, :, None]
    ends = first_code + np.cumsum(greatest - least + 1, axis=0)
    return least, greatest, ends - greatest - 1, int(ends[-1, 0])


def octaves(ratio: ArrayLike, steps: int) -> Ints:
    """A ratio on a logarithmic scale, with so many steps to each doubling."""
    scaled: Ints = np.rint(steps * np.log2(np.maximum(ratio, 1e-3))).astype(np.int64)
    return scaled


def clipped(values: Ints, limit: int) -> Ints:
    return np.minimum(np.maximum(values, -limit), limit)
