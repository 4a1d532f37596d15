"""Finds every repeat without listing them, since a tune played twice has quadratically many.

Repeats that start at the same places and differ only in length form one class. A line has fewer
classes than notes.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from .interest import Floats, interest_ceilings
from .lines import Lines, Mask
from .runs import most_occurrences
from .suffixes import sorted_suffixes, suffix_groups
from .viewpoints import Ints


@dataclass(frozen=True, eq=False)
class Repeats:
    starts: list[int]  # of passages; those of one class stand together
    classes: Ints  # a row each: line, shortest and longest length, and a range of `starts`
    ceilings: Floats  # no repeat of the class is more interesting

    def reaching(self, threshold: float) -> Iterator[tuple[float, list[int]]]:
        """The classes that may hold a repeat of that interest, each after its ceiling."""
        kept = self.ceilings >= threshold
        return zip(self.ceilings[kept].tolist(), self.classes[kept].tolist(), strict=True)


def discover(lines: Lines, usable: Mask, min_length: int) -> Repeats:
    """The repeats made of usable steps. No line's last column may be usable."""
    # All lines share one text. A symbol that matches no other closes each usable stretch.
    in_text = usable.copy()
    in_text[:, 1:] |= usable[:, :-1]
    in_text[-1, -1] = True
    rows, notes = in_text.nonzero()
    text = np.where(usable[in_text], lines.symbols[in_text], -1 - np.arange(len(notes)))

    order, shared = sorted_suffixes(text)
    shared[shared < min_length - 1] = 0
    starts = notes[order].tolist()
    groups = suffix_groups(starts, shared.tolist())
    first, stop, parent_steps, steps, earliest, latest = groups

    line = rows[order[first]]
    shortest = np.maximum(parent_steps + 2, min_length)
    longest = np.minimum(steps + 1, latest - earliest)
    most = most_occurrences(notes[order], groups, shortest)
    fits = shortest <= longest
    ceilings = interest_ceilings(
        most[fits],
        lines.note_count - longest[fits] + 1,
        lines.surprise(line[fits], earliest[fits], longest[fits]),
    )
    return Repeats(starts, np.array([line, shortest, longest, first, stop]).T[fits], ceilings)
