"""Tells whether a repeat is a rejected pattern over again, in any viewpoint."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from .room import Passages


class Veto(NamedTuple):
    passages: Passages
    may_be_enclosed: bool  # it was nested, and its parent is being looked for


def longest_allowed(vetoes: Sequence[Veto], starts: Sequence[int], length: int) -> int:
    """`length`, or else the next shorter one that is worth a look.

    A repeat restates a rejected pattern where two of its occurrences are mostly two of that
    pattern's passages, or where it lies at one offset in those passages and nowhere else.
    """
    for (origins, rejected_length), may_be_enclosed in vetoes:
        if may_be_enclosed and length > rejected_length:
            continue
        middles = (max(0, bisect_right(origins, start + length // 2) - 1) for start in starts)
        offsets = [start - origins[at] for start, at in zip(starts, middles, strict=True)]
        shared = [min(offset + length, rejected_length) - max(offset, 0) for offset in offsets]
        if len(set(offsets)) == 1 and 2 * shared[0] > length:
            return max(0, -offsets[0])
        most = max(length, rejected_length) // 2
        alike = [offset for offset, notes in zip(offsets, shared, strict=True) if notes > most]
        if len(alike) > 1:
            return max(0, -min(alike)) + rejected_length // 2
    return length
