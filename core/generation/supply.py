"""A source of lines that differ from one another and from the template's."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from .constraints import Line
from .network import SearchAbandoned
from .solver import Solver
from .variation import Trace

ATTEMPTS = 4


class Draw(NamedTuple):
    line: Line
    trace: Trace = ()


Sampler = Callable[[Random], Draw]


class Supply:
    def __init__(self, solver: Solver, *, is_mended: bool = False) -> None:
        """A reference that was mended is itself a new line."""
        self.solver = solver
        self._old = None if is_mended else solver.constraints.reference
        self.given: list[Draw] = []
        self._is_spent = False

    def fresh(self, sample: Sampler, random: Random) -> Draw | None:
        """None once no new line exists."""
        draw = None if self._is_spent else self._find(sample, random)
        if draw is None:
            self._is_spent = True
        else:
            self.given.append(draw)
        return draw

    def _find(self, sample: Sampler, random: Random) -> Draw | None:
        taken = {*(draw.line for draw in self.given), self._old}
        for _ in range(ATTEMPTS):
            draw = sample(random)
            if draw.line not in taken:
                return draw
        # The sampler keeps to its favourites, so take the nearest line that it has not given.
        others = (line for line in self.solver.solutions(random, draw.line) if line not in taken)
        try:
            return draw._replace(line=next(others))
        except (StopIteration, SearchAbandoned):
            return None
