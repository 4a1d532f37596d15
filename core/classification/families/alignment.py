"""Similarity by alignment, with scores learned from variants of folk songs.

Pairing two notes scores the distance between their pitches and each of their traits. Skipping a
note costs by its traits, and starting to skip costs more. `python -m training.families` learns
the scores.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ...analysis.viewpoints import Ints
from ...music.guessing.network import shipped_arrays
from .alignment_kernel import Codes, Floats, align
from .traits import REACH, traits_of
from .tune import Tune, spans_of

MODEL = "family-alignment"
FARTHEST = 13  # semitones; any greater distance scores the same
_LARGEST_SHIFT = 9  # semitones, from where the two medians meet
_SHIFTS_TRIED = 2
_ROWS = np.arange(-REACH - _LARGEST_SHIFT, REACH + _LARGEST_SHIFT + 1)


class Weights(NamedTuple):
    pairs: Floats  # by two kinds of one trait
    distances: Floats
    skips: Floats  # by kind
    opening: Floats  # one number


class Aligner:
    """Compares queries with some tunes. A tune's similarity to itself is 1."""

    def __init__(self, tunes: Sequence[Tune], weights: Weights | None = None) -> None:
        self.weights = weights or Weights(**shipped_arrays(MODEL))
        kinds, pitches, tessituras = zip(*map(traits_of, tunes), strict=True)
        self._spans = spans_of(tunes)
        self._kinds, self._tessituras = np.concatenate(kinds), np.array(tessituras)
        self._rows = np.concatenate(pitches) - _ROWS[0]
        self._skips = self.weights.skips[self._kinds].sum(axis=1)
        self.perfect = np.add.reduceat(self._on_themselves(self._kinds), self._spans[:, 0])

    def scores(self, query: Tune, chosen: Ints, member: int | None = None) -> Floats:
        totals = self.totals(query, chosen, self.shifts(query, chosen))[0].max(axis=1)
        own = self._on_themselves(traits_of(query).kinds).sum()
        similarities: Floats = np.minimum(2 * totals / (own + self.perfect[chosen]), 1)
        return similarities

    def shifts(self, query: Tune, chosen: Ints) -> Ints:
        """For each tune, those that best lay its pitches over the query's."""
        padded = np.pad(traits_of(query).tessitura, _LARGEST_SHIFT)
        fits = self._tessituras[chosen] @ sliding_window_view(padded, 2 * REACH + 1).T
        return np.argsort(-fits.round(9), kind="stable")[:, :_SHIFTS_TRIED] - _LARGEST_SHIFT

    def totals(self, query: Tune, chosen: Ints, shifts: Ints) -> tuple[Floats, Floats]:
        """The score of each tune at each of its shifts, and the grids of the last."""
        weights, (kinds, pitches, _), spans = self.weights, traits_of(query), self._spans[chosen]
        grids = np.empty((3, np.diff(spans).max(initial=0) + 1, len(query) + 1), np.float32)
        totals = np.empty(shifts.shape, np.float32)
        align(
            np.ascontiguousarray(weights.pairs[:, kinds].sum(axis=2)),
            weights.distances[np.minimum(np.abs(_ROWS[:, None] - pitches), FARTHEST)],
            weights.skips[kinds].sum(axis=1),
            weights.opening[0],
            *(self._kinds, self._rows, self._skips, spans, shifts, grids, totals),
        )
        return totals, grids

    def _on_themselves(self, kinds: Codes) -> Floats:
        scores: Floats = self.weights.pairs[kinds, kinds].sum(axis=1) + self.weights.distances[0]
        return scores
