"""Tells whether a repeat is a rejected pattern over again, in any viewpoint."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from .room import Passages


class Veto(NamedTuple):
    passages: Passages
    may_be_enclosed: bool  # it was nested, and its parent is being looked for


def longest_allowed(vetoes: Sequence[Veto], starts: Sequence[int], length: int) -> int:
    """`length`, or else the next shorter one that is worth a look.

    A repeat restates a rejected pattern where it lies mostly in two of its passages, at the same
    offset, and either covers most of them or occurs nowhere else.
    """
    for (origins, rejected_length), may_be_enclosed in vetoes:
        if may_be_enclosed and length > rejected_length:
            continue
        offsets = Counter(
            start - origins[max(0, bisect_right(origins, start + length // 2) - 1)]
            for start in starts
        )
        for offset, count in offsets.items():
            shared = min(offset + length, rejected_length) - max(offset, 0)
            if count > 1 and 2 * shared > length:
                if count == len(starts):
                    return max(0, -offset)
                if 2 * shared > rejected_length:
                    return max(0, -offset) + rejected_length // 2
    return length
