"""Many lines cost little more than one, so a batch is drawn from a pool of them, best first."""

from collections.abc import Callable
from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np

from ...analysis.viewpoints import Ints
from ..constraints import Line
from ..solver import Solver
from ..supply import Draw
from .particles import Filler

POOL = 24
SHARE_TAKEN = 0.4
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
        self._seen = {solver.constraints.reference}
        self._boldness = 0

    def __call__(self, random: Random) -> Draw:
        lines: list[Line] = []
        while not self._waiting:
            heat, is_bare = BOLDER[self._boldness]
            filler, blemishes = self._source(is_bare)
            pool = filler.fill(self._size, heat, np.random.default_rng(random.getrandbits(64)))
            lines = list(map(tuple, pool[np.argsort(blemishes(pool), kind="stable")].tolist()))
            novel = [line for line in dict.fromkeys(lines) if line not in self._seen]
            self._waiting = novel[: round(SHARE_TAKEN * self._size)]
            if not novel and self._boldness == len(BOLDER) - 1:
                break
            self._boldness += not novel
        line = self._waiting.pop(0) if self._waiting else lines[0]
        self._seen.add(line)
        return Draw(line if self._solver.accepts(line) else self._mended(line, random))

    def _mended(self, line: Line, random: Random) -> Line:
        known, reference = set(self._solver.bonds.values), self._solver.constraints.reference
        pairs = zip(line, reference or line, strict=True)
        return self._solver.first_solution(
            random, [new if new in known else old for new, old in pairs]
        )
