"""The surprise of a solver's values under an n-gram model (the thesis's equation 2)."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ...analysis.interest import Floats
from ...analysis.viewpoints import Ints, Viewpoint
from ...styles.ngram import TICKS_PER_QUARTER, NGrams
from ...styles.ngram_chain import choice_bits
from ..solver import Solver

BEFORE_THE_TUNE = -1
IMPROVEMENT = 1e-9  # bits; less than this is rounding


class Scorer:
    """Notes are indexes into the solver's values. A state sums up the line so far."""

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

    def odds(self, states: Ints, previous: Ints) -> NDArray[np.float32]:
        """For each of many lines, the probability of every note that could come next."""
        chain_odds, choice_odds = self._odds
        cells = self.columns[previous] + (states * chain_odds.shape[1])[:, None]
        return np.asarray(chain_odds.take(cells) * choice_odds[previous])

    def step(self, states: Ints, previous: Ints, current: Ints) -> tuple[Floats, Ints]:
        """For each of many lines, the bits of its next note and the state after it."""
        cells = states, self.columns[previous, current]
        bits = self.chain.bits[cells] + self.choice_bits[previous, current]
        return bits, self.chain.following[cells].astype(np.int64)

    def cross_entropies(self, lines: Ints) -> Floats:
        """The bits a note of whole lines."""
        states, bits = np.full(len(lines), self.chain.start), np.zeros(len(lines))
        for previous, current in zip(lines.T, lines.T[self.reach :], strict=False):
            surprise, states = self.step(states, previous, current)
            bits += surprise
        return bits / len(lines.T)

    @cached_property
    def _odds(self) -> list[NDArray[np.float32]]:
        tables = self.chain.bits, self.choice_bits
        return [np.exp2(-bits).astype(np.float32, order="C") for bits in tables]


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
