"""A source of lines that differ from one another and from the template's."""

from collections.abc import Callable
from random import Random

from .constraints import Line
from .network import SearchAbandoned
from .solver import Solver

ATTEMPTS = 4


class Supply:
    def __init__(self, solver: Solver, sample: Callable[[Random], Line]) -> None:
        self.solver, self._sample = solver, sample
        self.given: list[Line] = []
        self._is_spent = False

    def fresh(self, random: Random) -> Line | None:
        """None once no new line exists."""
        line = None if self._is_spent else self._find(random)
        if line is None:
            self._is_spent = True
        else:
            self.given.append(line)
        return line

    def _find(self, random: Random) -> Line | None:
        taken = {*self.given, self.solver.constraints.reference}
        for _ in range(ATTEMPTS):
            line = self._sample(random)
            if line not in taken:
                return line
        # The sampler keeps to its favourites, so take the nearest line that it has not given.
        try:
            return next(
                (each for each in self.solver.solutions(random, line) if each not in taken), None
            )
        except SearchAbandoned:
            return None
