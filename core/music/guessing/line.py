"""A melody's notes as arrays, and the pieces that features are built from."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..melody import Melody
from .network import Floats

TICKS = 48  # in a quarter note

Ints = NDArray[np.int64]

_INTERVAL_EDGES = (-7, -4, -2, 0, 1, 3, 5, 6)  # repeats, steps, thirds, the rising fourth, leaps


def in_ticks(times: tuple[Fraction, ...]) -> Ints:
    quarters = np.array([time.numerator / time.denominator for time in times])
    return np.asarray(np.rint(quarters * TICKS), np.int64)


@dataclass(frozen=True)
class Line:
    """At least one note. Times are in ticks from the first note."""

    pitches: Ints
    onsets: Ints
    gaps: Ints  # from each onset to the next: the note and the rest after it
    rests: Ints

    @classmethod
    def of(cls, melody: Melody) -> Self:
        times = in_ticks(melody.event_times)
        places = np.array(melody.note_places)
        onsets = times[places]
        following = np.append(onsets[1:], times[-1])
        return cls(
            np.array(melody.pitches),
            onsets - onsets[0],
            np.maximum(following - onsets, 1),
            following - times[places + 1],
        )

    def __len__(self) -> int:
        return len(self.pitches)

    def opening(self, count: int) -> "Line":
        return Line(
            self.pitches[:count], self.onsets[:count], self.gaps[:count], self.rests[:count]
        )

    @cached_property
    def intervals(self) -> Ints:
        """From each note to the next; 0 after the last."""
        return np.diff(self.pitches, append=self.pitches[-1])

    @cached_property
    def interval_kinds(self) -> Floats:
        return binned(self.intervals, _INTERVAL_EDGES)

    @cached_property
    def lengths(self) -> Floats:
        """Each gap in doublings of the tune's median gap."""
        return floats(np.clip(np.log2(self.gaps / np.median(self.gaps)), -3, 4))

    def notes_at(self, lags: ArrayLike) -> Ints:
        """For each note and lag, the note that starts just then, or -1."""
        times = self.onsets[:, None] + np.asarray(lags)
        found = np.minimum(np.searchsorted(self.onsets, times), len(self) - 1)
        return np.where(self.onsets[found] == times, found, -1)


def floats(values: ArrayLike) -> Floats:
    return np.asarray(values, dtype=np.float32)


def one_hot(values: ArrayLike, size: int) -> Floats:
    return floats(np.asarray(values)[..., None] == np.arange(size))


def binned(values: ArrayLike, edges: tuple[float, ...]) -> Floats:
    return one_hot(np.searchsorted(edges, values, side="right"), len(edges) + 1)


def neighbours(values: ArrayLike, before: int, after: int) -> Floats:
    """Each note's values beside those of the notes around it, with zeros past the ends."""
    rows = floats(values)
    count = len(rows)
    padded = np.zeros((before + count + after, rows[0].size), np.float32)
    padded[before : before + count] = rows.reshape(count, -1)
    windows = np.arange(count)[:, None] + np.arange(before + 1 + after)
    return floats(padded[windows]).reshape(count, -1)


def looked_up(values: ArrayLike, notes: Ints) -> Floats:
    """The values of some notes, with 0 for the -1 of `Line.notes_at`."""
    return floats(np.append(values, 0)[notes])


def table(rows: int, *columns: ArrayLike) -> Floats:
    """Features side by side. Each has a value or a row for every row, or one for all."""
    blocks = [np.atleast_1d(column) for column in columns]
    blocks = [block.reshape(len(block), -1) for block in blocks]
    features = np.empty((rows, sum(block.shape[1] for block in blocks)), np.float32)
    start = 0
    for block in blocks:
        features[:, start : start + block.shape[1]] = block
        start += block.shape[1]
    return features
