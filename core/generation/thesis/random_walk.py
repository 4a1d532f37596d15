"""The iterative random walk (Goienetxea 2019, section 2.3.3).

Lines are sampled from the model, note by note from the left, and the most probable one is kept.
A whole round of walks advances together. One that meets a dead end goes on as a copy of another.
"""

from collections.abc import Callable
from random import Random

import numpy as np

from ...analysis.interest import Floats
from ...analysis.viewpoints import Ints
from ..constraints import Line
from ..plan import Plan
from ..solver import Solver
from ..supply import Draw
from .scoring import IMPROVEMENT, Scorer

MOST_WALKS = 10**6  # the thesis's count
WALKS_A_ROUND = 2_000
NOTES_A_ROUND = 200_000  # a long tune gets fewer walks
FEWEST_WALKS = 100
FRUITLESS_ROUNDS = 4  # in a row, after which the search has converged


class RandomWalk:
    def __init__(self, solver: Solver, scorer: Scorer, pulse: Callable[[], None]) -> None:
        self._solver, self._scorer, self._pulse = solver, scorer, pulse
        self._plan = Plan(solver)
        self._count = min(WALKS_A_ROUND, max(FEWEST_WALKS, NOTES_A_ROUND // self._plan.size))

    def __call__(self, random: Random) -> Draw:
        generator = np.random.default_rng(random.getrandbits(64))
        best: Line = ()
        trace: list[tuple[int, float]] = []
        lowest, walked, fruitless = np.inf, 0, 0
        while fruitless < FRUITLESS_ROUNDS and walked < MOST_WALKS:
            lines, bits = self.walks(generator)
            if not self._solver.accepts(favourite := lines[bits.argmin()].tolist()):
                # The solver finishes what the walks could not, keeping as much as it can.
                lines = np.array([self._solver.first_solution(random, favourite)])
                bits = self._scorer.cross_entropies(self._plan.values.searchsorted(lines))
            gains = np.flatnonzero(bits < np.minimum.accumulate([lowest, *bits[:-1]]) - IMPROVEMENT)
            trace += zip((walked + gains + 1).tolist(), bits[gains].tolist(), strict=True)
            walked, fruitless = walked + len(bits), fruitless + 1
            if len(gains):
                best, lowest, fruitless = tuple(lines[bits.argmin()].tolist()), bits.min(), 0
        return Draw(best, (*trace, (walked, trace[-1][1])))

    def walks(self, generator: np.random.Generator) -> tuple[Ints, Floats]:
        """A round of lines and their bits a note. They are unfinished if all met a dead end."""
        plan, scorer, count = self._plan, self._scorer, self._count
        lines = np.asfortranarray(np.tile(plan.blank, (count, 1)))
        states, bits = np.full(count, scorer.chain.start), np.zeros(count)
        previous = np.zeros(count, dtype=np.int64)
        for slot in range(plan.size):
            self._pulse()
            is_scored = slot >= scorer.reach
            if plan.settled_by[slot] == slot:
                allowed = plan.allowed(lines, slot)
                is_alive = allowed.any(axis=1)
                if not is_alive.any():
                    break
                if len(dead := np.flatnonzero(~is_alive)):
                    heirs = generator.choice(np.flatnonzero(is_alive), len(dead))
                    for array in (lines, allowed, states, bits, previous):
                        array[dead] = array[heirs]
                odds = allowed * scorer.odds(states, previous) if is_scored else allowed
                sums = odds.cumsum(axis=1)
                current = (sums > generator.random((count, 1)) * sums[:, -1:]).argmax(axis=1)
                copies = plan.copies[slot]
                lines[:, copies] = plan.values[current, None] + plan.shift[copies]
            else:
                current = plan.values.searchsorted(lines[:, slot])
            if is_scored:
                surprise, states = scorer.step(states, previous, current)
                bits += surprise
            previous = current
        return lines[:, : plan.size], bits / plan.size
