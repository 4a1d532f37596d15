"""A melody seen through several viewpoints, each as a line of symbols.

A symbol stands for a step from one note to the next, and holds all that the viewpoint asks of
those two notes and nothing of their neighbours. So in every viewpoint, two passages of n notes
are related exactly when their n - 1 symbols are equal.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from .background import DURATION_AFTER_REST, surprises
from .interest import Floats
from .surface import Surface, Value
from .viewpoints import DURATION, Ints, linked_viewpoints

Mask = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Lines:
    """Each array has a row for each name and a column for each note."""

    names: tuple[str, ...]  # strictest first
    symbols: Ints  # no two rows share one; the last column is padding
    opening: Floats  # the surprise of a passage's first note
    running: Floats  # the summed surprise of the steps up to a note

    @property
    def note_count(self) -> int:
        return int(self.symbols.shape[1])

    def surprise(self, line: Ints | int, start: Ints | int, length: Ints | int) -> Floats:
        """-ln of the background probability of a passage, or of many."""
        steps = self.running[line, start + length - 1] - self.running[line, start]
        return np.asarray(self.opening[line, start] + steps)

    def agreement(self, starts: Sequence[int], length: int) -> Mask:
        """For each line and each step of some passages, whether they all agree there."""
        steps = self.symbols[:, np.add.outer(starts, np.arange(length - 1))]
        return np.asarray((steps == steps[:, :1]).all(axis=1))

    def strictest(self, starts: Sequence[int], length: int) -> str:
        """The first relation that holds among passages that have at least one."""
        return self.names[self.agreement(starts, length).all(axis=1).argmax()]


@lru_cache(maxsize=16)
def lines_of(surface: Surface, names: tuple[str, ...]) -> Lines:
    """The surface needs at least two notes."""
    shape = (len(names), len(surface.pitches))
    symbols, opening, steps = np.zeros(shape, np.int64), np.zeros(shape), np.zeros(shape)
    alphabet: dict[tuple[int, Value, Value], int] = {}
    for row, name in enumerate(names):
        table = DURATION_AFTER_REST if name == DURATION.name else name
        arrivals = surface.values(table)[1 - shape[1] :]
        steps[row, 1:] = surprises(table, arrivals)
        departures: list[Value] = [()] * shape[1]
        viewpoint = linked_viewpoints(name)[0]
        if viewpoint.reach == 0:
            departures = surface.values(viewpoint.name)
            opening[row] = surprises(viewpoint.name, departures)
        symbols[row, :-1] = [
            alphabet.setdefault((row, departure, arrival), len(alphabet))
            for departure, arrival in zip(departures[:-1], arrivals, strict=True)
        ]
    return Lines(names, symbols, opening, steps.cumsum(axis=1))
