"""The surprise of a solver's values under an n-gram model (the thesis's equation 2)."""

import numpy as np

from ...analysis.interest import Floats
from ...analysis.viewpoints import Ints, Viewpoint
from ...styles.ngram import TICKS_PER_QUARTER, NGrams
from ...styles.ngram_chain import choice_bits
from ..solver import Solver

BEFORE_THE_TUNE = -1


class Scorer:
    """Notes are indexes into the solver's values. `state` sums up the line so far."""

    def __init__(self, solver: Solver, ngrams: NGrams, viewpoint: Viewpoint, order: int) -> None:
        values = np.array(solver.bonds.values, dtype=np.int64)
        if viewpoint.attribute == "duration":
            values = values * TICKS_PER_QUARTER // solver.constraints.ticks_per_quarter
        features = viewpoint.value(values[:, None], values[None, :])
        distinct = np.unique(features)
        self.reach, self.width = viewpoint.reach, order + viewpoint.reach
        self.chain = ngrams.model(viewpoint, order, distinct)
        # By (previous, current) note.
        self.columns: Ints = distinct.searchsorted(features)
        self.choice_bits = choice_bits(features)

    def next_bits(self, states: Ints, previous: Ints) -> Floats:
        """For each line, the bits of every note that could come next."""
        return self.chain.bits[states[:, None], self.columns[previous]] + self.choice_bits[previous]

    def advance(self, states: Ints, previous: Ints, current: Ints) -> Ints:
        return self.chain.following[states, self.columns[previous, current]].astype(np.int64)


class WindowBits(dict[tuple[int, ...], float]):
    """Maps `width` successive notes to the bits of the last, working each out once."""

    def __init__(self, scorer: Scorer) -> None:
        self._scorer, self.width = scorer, scorer.width
        self._columns: list[list[int]] = scorer.columns.tolist()

    def __missing__(self, window: tuple[int, ...]) -> float:
        scorer, chain = self._scorer, self._scorer.chain
        notes = window[window.count(BEFORE_THE_TUNE) :]
        state, bits = chain.start, 0.0
        for previous, current in zip(notes, notes[scorer.reach :], strict=False):
            column = self._columns[previous][current]
            bits = chain.bits.item(state, column) + scorer.choice_bits.item(previous, current)
            state = chain.following.item(state, column)
        self[window] = bits
        return bits
