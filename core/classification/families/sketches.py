"""A few bits for each tune, enough to tell which are worth a close look.

Each bit stands for many short figures, so a tune's notes can't be read back from its sketch.
"""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ...analysis.viewpoints import INTERVAL, Ints
from .tune import Tune

Bits = NDArray[np.uint8]

BITS = 2048
SHORTLIST = 300  # tunes
_MIXER = np.uint64(0x9E3779B97F4A7C15)  # Fibonacci hashing
_BEAT, _STRONG_BEAT = 2, 1  # metric levels
_AT_ONCE = 2048  # sketches that are unpacked together


class Sketches:
    def __init__(self, rows: Bits) -> None:
        self.rows = rows

    def order(self, query: Tune) -> Ints:
        """By the cosine between the query's bits and each tune's. Rare bits count for more."""
        weights, lengths = self._weights
        bits = _bits_of(query)
        shared = (self.rows[:, bits // 8] >> (7 - bits % 8).astype(np.uint8)) & 1
        return np.argsort(-(shared @ weights[bits]) / lengths, kind="stable")

    @cached_property
    def _weights(self) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        blocks = np.split(self.rows, range(_AT_ONCE, len(self.rows), _AT_ONCE))
        counts = sum(np.unpackbits(block, axis=1).sum(axis=0, dtype=np.int32) for block in blocks)
        weights = np.log((len(self.rows) + 2) / (counts + 1), dtype=np.float32)
        sums = np.concatenate([np.unpackbits(block, axis=1) @ weights for block in blocks])
        return weights, np.sqrt(sums + 1)


def sketches_of(tunes: Iterable[Tune]) -> Bits:
    rows = [np.packbits(np.bincount(_bits_of(tune), minlength=BITS)) for tune in tunes]
    return np.array(rows, np.uint8).reshape(-1, BITS // 8)


def _bits_of(tune: Tune) -> Ints:
    """Runs of intervals: between all the notes, and between those that ornament leaves alone."""
    pitches = tune.pitches
    lines = (
        (pitches, 4),
        (pitches[np.flatnonzero(np.diff(pitches, prepend=-1))], 4),
        (pitches[tune.levels <= _BEAT], 3),
        (pitches[tune.levels <= _STRONG_BEAT], 2),
    )
    figures = [
        np.convolve(INTERVAL.sequence(line), 256 ** np.arange(length), "valid") * len(lines) + kind
        for kind, (line, length) in enumerate(lines)
        if len(line) > length
    ]
    mixed = np.concatenate([pitches[:0], *figures]).astype(np.uint64) * _MIXER
    return np.unique((mixed >> np.uint64(40)).astype(np.int64) % BITS)
