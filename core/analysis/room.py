"""Where one level of a structure may still place its patterns."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from ..music.melody import Span
from .lines import Lines, Mask


class Passages(NamedTuple):
    """Stretches of one length that share no note, in order."""

    starts: tuple[int, ...]
    length: int

    @property
    def spans(self) -> tuple[Span, ...]:
        return tuple((start, start + self.length) for start in self.starts)

    def meeting(self, start: int, stop: int) -> tuple[int, ...]:
        """The starts of those that share a note with a span."""
        starts = self.starts
        return starts[bisect_right(starts, start - self.length) : bisect_left(starts, stop)]


class Room:
    """The whole tune, or else the first occurrence of each parent, standing for all of them.

    Inside a parent, a line is usable only where all the parent's occurrences agree in it. What
    is found in the first therefore holds in the others.
    """

    def __init__(self, lines: Lines, parents: Sequence[Passages]) -> None:
        count = lines.note_count
        self._agreed = np.full(lines.symbols.shape, not parents)
        # The furthest stop of a passage that starts at each note. It never falls along the tune.
        self.limits = list(range(count)) if parents else [count] * count
        self.free_notes = sum(parent.length for parent in parents) if parents else count
        for starts, length in parents:
            start, stop = starts[0], starts[0] + length
            self._agreed[:, start : stop - 1] = lines.agreement(starts, length)
            self.limits[start:stop] = [stop] * length
            self.limits[start] -= 1  # a child is shorter than its parent

    def usable_steps(self) -> Mask:
        notes_ahead = np.array(self.limits) - np.arange(len(self.limits))
        return np.asarray(self._agreed & (notes_ahead > 1))

    def leftmost(self, starts: Iterable[int], length: int) -> list[int]:
        """Those of the sorted starts that fit, without overlap, taken from the left."""
        fitting, reached, limits = [], 0, self.limits
        for start in starts:
            if reached <= start <= limits[start] - length:
                fitting.append(start)
                reached = start + length
        return fitting

    def take(self, spans: Iterable[Span]) -> None:
        """They may overlap one another."""
        reached = 0
        for first, stop in sorted(spans):
            if (start := max(first, reached)) < stop:
                cut_short = bisect_right(self.limits, start, hi=start)
                self.limits[cut_short:stop] = [*[start] * (start - cut_short), *range(start, stop)]
                self.free_notes -= stop - start
                reached = stop
