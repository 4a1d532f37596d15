"""The longest passage that each of some tunes shares with any tune of a collection."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from doinu.core.music.melody import Melody

Symbols = Sequence[Hashable]


def steps_of(melody: Melody, *, with_durations: bool) -> Symbols:
    intervals = [after - before for before, after in pairwise(melody.pitches)]
    if not with_durations:
        return intervals
    return list(zip(intervals, map(float, melody.durations), strict=False))


def longest_shared(tunes: Sequence[Symbols], collection: Iterable[Symbols]) -> NDArray[np.int64]:
    """In symbols. Passages grow a symbol at a time, and drop out once only one side has them."""
    numbers: dict[Hashable, int] = {}

    def joined(lines: Iterable[Symbols], end: int) -> list[int]:
        numbered = ([numbers.setdefault(each, len(numbers) + 2) for each in line] for line in lines)
        return [number for line in numbered for number in (*line, end)]

    # The two sides end their tunes with different marks, so no match runs past an end.
    ours = joined(tunes, 0)
    text = np.array(ours + joined(collection, 1))
    owners = np.repeat(np.arange(len(tunes)), [len(tune) + 1 for tune in tunes])
    longest = np.zeros(len(tunes), np.int64)
    starts, kinds, length = np.arange(len(text)), np.zeros(len(text), np.int64), 0
    while len(starts):
        _, kinds = np.unique(
            kinds * (len(numbers) + 2) + text[starts + length], return_inverse=True
        )
        is_ours = starts < len(ours)
        shared = np.isin(kinds, kinds[is_ours]) & np.isin(kinds, kinds[~is_ours])
        length += 1
        longest[owners[starts[shared & is_ours]]] = length
        starts, kinds = starts[shared], kinds[shared]
    return longest
