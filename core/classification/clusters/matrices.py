"""A tune as a matrix: how often each move from note to note is followed by each other."""

from enum import StrEnum

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...analysis.viewpoints import FIVE_POINT_CONTOUR, INTERVAL_CLASS, Ints, Viewpoint

Floats = NDArray[np.float64]

FEWEST_NOTES = 8


class Kind(StrEnum):
    INTERVAL = "interval"  # semitones upward, modulo 12
    CONTOUR = "contour"  # leap down, step down, same note, step up, leap up

    @property
    def viewpoint(self) -> Viewpoint:
        return INTERVAL_CLASS if self is Kind.INTERVAL else FIVE_POINT_CONTOUR

    @property
    def size(self) -> int:
        return 12 if self is Kind.INTERVAL else 5

    def cells_of(self, pitches: ArrayLike) -> Ints:
        """The row or column of each move."""
        return self.viewpoint.sequence(pitches) + (2 if self is Kind.CONTOUR else 0)


def counts_of(pitches: ArrayLike, kind: Kind) -> Ints:
    moves = kind.cells_of(pitches)
    return transitions(moves[:-1], moves[1:], kind.size)


def transitions(earlier: Ints, later: Ints, size: int) -> Ints:
    """A row for each earlier value, and a column for each later one."""
    return np.bincount(size * earlier + later, minlength=size * size).reshape(size, size)


def shares_of(counts: ArrayLike) -> Floats:
    """Each matrix sums to 1, or else long tunes would cluster by their length."""
    cells = np.asarray(counts)
    shares: Floats = cells / np.maximum(1, cells.sum(axis=(-2, -1), keepdims=True))
    return shares
