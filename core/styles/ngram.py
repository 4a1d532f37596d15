"""N-gram models of a viewpoint, smoothed by Witten-Bell interpolation."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from math import log2
from typing import Any, Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from ..analysis.viewpoints import DURATION, INTERVAL, Ints, Viewpoint
from ..music.melody import Melody

Gram = tuple[int, ...]
START = -1000  # stands for the values before a tune's first
TICKS_PER_QUARTER = 10_080  # divides by 32, 9, 5 and 7
UNSEEN_VALUES = 128  # how many values share the probability of those that the corpus lacks


def model_values(values: Sequence[int], viewpoint: Viewpoint, ticks_per_quarter: int) -> Ints:
    """Pitches as they are, and durations in the models' own ticks."""
    if viewpoint.attribute == "duration":
        values = [value * TICKS_PER_QUARTER // ticks_per_quarter for value in values]
    return np.array(values, dtype=np.int64)


def grams_of(melody: Melody, viewpoint: Viewpoint, order: int) -> Ints:
    """One row for each value of the viewpoint, ending in that value."""
    attributes: Sequence[int] = melody.pitches
    if viewpoint.attribute == "duration":
        attributes = [int(duration * TICKS_PER_QUARTER) for duration in melody.durations]
    padded = np.concatenate([np.full(order, START), viewpoint.sequence(attributes)])
    return sliding_window_view(padded, order)[1:]


def count_grams(melodies: Iterable[Melody], viewpoint: Viewpoint, order: int) -> Ints:
    """One row for each distinct n-gram, with its count in the last column."""
    grams = np.concatenate([grams_of(melody, viewpoint, order) for melody in melodies])
    return np.column_stack(np.unique(grams, axis=0, return_counts=True))


class NGram:
    def __init__(self, viewpoint: Viewpoint, counts: Ints) -> None:
        self.viewpoint = viewpoint
        self.order: int = counts.shape[1] - 1
        self._followers: dict[Gram, Counter[int]] = {}
        for *context, value, count in counts.tolist():
            for dropped in range(self.order):
                self._followers.setdefault(tuple(context[dropped:]), Counter())[value] += count
        self._totals: Mapping[Gram, int] = {
            context: followers.total() for context, followers in self._followers.items()
        }
        self._bits: dict[Gram, float] = {}

    def bits(self, gram: Gram) -> float:
        """The surprise of the last value after the others."""
        if gram not in self._bits:
            probability = 1 / UNSEEN_VALUES
            for first in reversed(range(self.order)):
                context = gram[first:-1]
                if followers := self._followers.get(context):
                    kinds = len(followers)
                    probability = (followers[gram[-1]] + kinds * probability) / (
                        self._totals[context] + kinds
                    )
            self._bits[gram] = -log2(probability)
        return self._bits[gram]


class NGrams:
    """A corpus's n-gram counts, as the named arrays that a style stores."""

    def __init__(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        self.arrays = arrays
        self._models: dict[str, NGram] = {}

    @classmethod
    def learn(cls, melodies: Sequence[Melody]) -> Self:
        return cls({each.name: count_grams(melodies, each, 3) for each in (INTERVAL, DURATION)})

    def model(self, viewpoint: Viewpoint) -> NGram:
        if viewpoint.name not in self._models:
            self._models[viewpoint.name] = NGram(viewpoint, self.arrays[viewpoint.name])
        return self._models[viewpoint.name]
