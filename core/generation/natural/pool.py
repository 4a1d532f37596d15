"""Many lines cost little more than one, so a batch is drawn from a pool of them, best first."""

from collections.abc import Callable
from functools import cache
from itertools import count
from random import Random
from typing import NamedTuple

import numpy as np

from ...analysis.viewpoints import Ints
from ..constraints import Line
from ..solver import Solver
from ..supply import Draw
from .blemishes import GRAVE
from .particles import Filler

POOL = 24
SHARE_TAKEN = 0.5
POOLS_FOR_A_SOUND_LINE = 3
# Lines that take over at a dead end share a beginning. Above this share they sound like one.
TWIN = 0.5
# When a pool holds nothing new: the heat of the next, and whether it drops what is optional.
BOLDER = ((1.0, False), (1.5, False), (1.5, True), (3.0, True))


class Source(NamedTuple):
    filler: Filler
    blemishes: Callable[[Ints], Ints]  # of each line


class Pool:
    def __init__(self, solver: Solver, source: Callable[[bool], Source], size: int = POOL) -> None:
        """`source(True)` keeps the solver's constraints alone, and `source(False)` may add some."""
        self._solver, self._source, self._size = solver, cache(source), size
        self._waiting: list[Line] = []
        self._given: list[Line] = []
        self._last_made: Line = ()
        self._boldness = 0

    def __call__(self, random: Random) -> Draw:
        fresh = self._first_without_twin()
        if fresh is None:
            self._waiting = self._refill(random) + self._waiting
            fresh = self._first_without_twin()
        line = fresh or next(iter(self._waiting), self._last_made)
        self._waiting = [other for other in self._waiting if other != line]
        self._given.append(line)
        return Draw(line if self._solver.accepts(line) else self._mended(line, random))

    def _refill(self, random: Random) -> list[Line]:
        """The best lines of a new pool that are unlike the reference and all those given."""
        taken = {*self._given, self._solver.constraints.reference}
        for attempt in count(1):
            heat, is_bare = BOLDER[self._boldness]
            filler, blemishes = self._source(is_bare)
            pool = filler.fill(self._size, heat, np.random.default_rng(random.getrandbits(64)))
            scores = dict(zip(map(tuple, pool.tolist()), blemishes(pool).tolist(), strict=True))
            self._last_made = min(scores, key=scores.__getitem__)
            novel = sorted((line for line in scores if line not in taken), key=scores.__getitem__)
            sound = [line for line in novel if scores[line] < GRAVE]
            if sound or self._waiting:
                return sound[: round(SHARE_TAKEN * self._size)]
            if attempt >= (POOLS_FOR_A_SOUND_LINE if novel else len(BOLDER)):
                break
            self._boldness = min(self._boldness + (not novel), len(BOLDER) - 1)
        return novel[:1]

    def _first_without_twin(self) -> Line | None:
        return next((line for line in self._waiting if not self._has_twin(line)), None)

    def _has_twin(self, line: Line) -> bool:
        """Whether a line that was given departs from the reference in much the same way."""
        if not self._given:
            return False
        given, reference = np.array(self._given), self._solver.constraints.reference or line
        departs = (given != reference) | np.not_equal(line, reference)
        return bool((((given == line) & departs).sum(axis=1) > TWIN * departs.sum(axis=1)).any())

    def _mended(self, line: Line, random: Random) -> Line:
        known, reference = set(self._solver.bonds.values), self._solver.constraints.reference
        pairs = zip(line, reference or line, strict=True)
        return self._solver.first_solution(
            random, [new if new in known else old for new, old in pairs]
        )
