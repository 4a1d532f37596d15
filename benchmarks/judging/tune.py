"""A melody as the arrays that the judges read, and the arithmetic that their statistics share."""

from collections import Counter
from collections.abc import Hashable, Iterable
from itertools import groupby

import numpy as np
from numpy.typing import ArrayLike, NDArray

from doinu.core.music.melody import Melody
from doinu.core.music.meter import metric_level

Statistics = dict[str, float]
LARGEST_STEP = 2  # semitones
_ROUNDING = 1e-6


class Tune:
    def __init__(self, melody: Melody) -> None:
        places = [melody.place_in_bar(onset) for onset in melody.onsets]
        tonics = [melody.key_at(onset).tonic_pitch_class for onset in melody.onsets]
        self.pitches = np.array(melody.pitches)
        self.intervals = np.diff(self.pitches)
        self.leaps = np.abs(self.intervals) > LARGEST_STEP
        self.degrees = (self.pitches - tonics) % 12  # in semitones above the tonic
        self.in_scale = np.isin(self.pitches % 12, list(melody.key.pitch_classes))
        self.durations = np.array(melody.durations, float)
        self.onsets = np.array(melody.onsets, float)
        self.meters = [str(meter) for meter, _ in places]
        self.positions = np.array([position for _, position in places], float)
        self.levels = np.array([metric_level(*place) for place in places])
        self.end_levels = np.array(
            [
                metric_level(meter, position + duration)
                for (meter, position), duration in zip(places, melody.durations, strict=True)
            ]
        )
        self.phrases = [slice(*span) for span in melody.phrases]
        self.starts = np.array([phrase.start for phrase in self.phrases])
        self.ends = np.array([phrase.stop - 1 for phrase in self.phrases])
        barlines = np.array(melody.barlines, float)
        self.bars = np.searchsorted(barlines, self.onsets + _ROUNDING)
        self.held_over = (
            np.searchsorted(barlines, self.onsets + self.durations - _ROUNDING) > self.bars
        )

    def __len__(self) -> int:
        return len(self.pitches)

    def by_bar(self, values: NDArray[np.generic]) -> list[tuple[Hashable, ...]]:
        cuts = np.flatnonzero(np.diff(self.bars)) + 1
        return [tuple(bar.tolist()) for bar in np.split(values, cuts)]


def mean(values: ArrayLike) -> float:
    """0 where there are no values."""
    array = np.asarray(values, float)
    return float(array.mean()) if array.size else 0.0


def correlation(first: ArrayLike, second: ArrayLike) -> float:
    """0 where either is constant."""
    a, b = (np.asarray(values, float) - mean(values) for values in (first, second))
    return float(a @ b / (np.sqrt((a @ a) * (b @ b)) + _ROUNDING))


def entropy(values: Iterable[Hashable]) -> float:
    counts = np.array(list(Counter(values).values()))
    shares = counts / counts.sum()
    return float(-shares @ np.log2(shares))


def longest_run(values: Iterable[Hashable]) -> int:
    """Of equal values, leaving out those that are false or zero."""
    return max((len(list(run)) for value, run in groupby(values) if value), default=0)


def grams(values: NDArray[np.generic], length: int) -> list[tuple[Hashable, ...]]:
    listed = values.tolist()
    return list(zip(*(listed[start:] for start in range(length)), strict=False))


def variety(values: list[tuple[Hashable, ...]]) -> float:
    return len(set(values)) / max(1, len(values))


def agreement(values: NDArray[np.generic], lag: int) -> float:
    """How often a value comes back so many places later."""
    return mean(values[lag:] == values[:-lag])


def self_similarity(values: NDArray[np.generic]) -> float:
    return max((agreement(values, lag) for lag in range(4, len(values) // 2 + 1)), default=0.0)
