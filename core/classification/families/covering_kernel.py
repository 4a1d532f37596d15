"""The inner loop of the thesis's covering, compiled.

A run is a stretch on which two tunes agree in one viewpoint, as long as it can be. Every shared
pattern lies in a run and is less interesting than it, so taking the best run and cutting the
others back to what still fits gives the covering without listing the patterns.
"""

from math import exp, expm1, log, log1p

import numpy as np
from numba import njit
from numpy.typing import NDArray

from ...analysis.viewpoints import Ints

Doubles = NDArray[np.float64]
Runs = NDArray[np.int16]

VIEWPOINT, OWN, OTHER, LENGTH = range(4)  # the columns of a run
_RARE = 30.0  # past this surprise, a pattern's expected count is its places times its chance


@njit(cache=True, nogil=True)
def pattern_interest(surprise: float, length: int, own_length: int, other_length: int) -> float:
    """λ + ln 2 - 2 ln λ, where λ is how many of the two tunes would hold the pattern by chance."""
    own_places, other_places = own_length - length + 1, other_length - length + 1
    if surprise > _RARE:
        return log(2) - 2 * (log(own_places + other_places) - surprise)
    miss = log1p(-exp(-max(surprise, 1e-9)))
    expected = -expm1(own_places * miss) - expm1(other_places * miss)
    return expected + log(2) - 2 * log(expected)


@njit(cache=True, nogil=True)
def cover(
    own: Ints,
    surprises: Doubles,
    first_with: Ints,
    next_alike: Ints,
    symbols: Ints,
    spans: Ints,
    collinear: bool,
    room: Runs,
    worths: Doubles,
    scores: Doubles,
) -> int:
    """Covers the query and each tune in turn, and returns how many patterns the last one took.

    Symbols have a row for each viewpoint, and `surprises` sums the query's along each row.
    `first_with` and `next_alike` chain the query's notes by symbol. `room` and `worths` hold three
    lists of runs: two to work in, and the patterns that were taken.
    """
    size, taken = own.shape[1], 0
    for tune in range(len(spans)):
        first, other_size = spans[tune, 0], spans[tune, 1] - spans[tune, 0]
        count = 0
        for view in range(len(own)):
            for j in range(other_size):
                i = first_with[symbols[view, first + j]]
                while i >= 0:
                    if not (i and j and own[view, i - 1] == symbols[view, first + j - 1]):
                        length, most = 1, min(size - i, other_size - j)
                        while (
                            length < most
                            and own[view, i + length] == symbols[view, first + j + length]
                        ):
                            length += 1
                        room[0, count, VIEWPOINT], room[0, count, LENGTH] = view, length
                        room[0, count, OWN], room[0, count, OTHER] = i, j
                        worths[0, count] = 0
                        count += 1
                    i = next_alike[view, i]
        now, taken, scores[tune] = 0, 0, 0
        while count:
            best, best_drift = 0, size * other_size
            for run in range(count):
                i, j, length = room[now, run, OWN], room[now, run, OTHER], room[now, run, LENGTH]
                if worths[now, run] == 0:
                    view = room[now, run, VIEWPOINT]
                    surprise = surprises[view, i + length] - surprises[view, i]
                    worths[now, run] = pattern_interest(surprise, length, size, other_size)
                # Of equal patterns, those that stand most alike in their tunes are paired.
                lead, drift = worths[now, run] - worths[now, best], abs(i * other_size - j * size)
                if lead > 1e-9 or (lead > -1e-9 and drift < best_drift):
                    best, best_drift = run, drift
            for column in range(4):
                room[2, taken, column] = room[now, best, column]
            worths[2, taken] = worths[now, best]
            scores[tune] += worths[now, best]
            count = _cut_back(room, worths, now, count, best, collinear)
            now, taken = 1 - now, taken + 1
    return taken


@njit(cache=True, nogil=True)
def _cut_back(room: Runs, worths: Doubles, now: int, count: int, best: int, collinear: bool) -> int:
    """Moves what still fits of each run to the other list. One that was cut loses its worth."""
    kept, width = 0, room[now, best, LENGTH]
    for run in range(count):
        i, j, length = room[now, run, OWN], room[now, run, OTHER], room[now, run, LENGTH]
        own_cut, other_cut = room[now, best, OWN] - i, room[now, best, OTHER] - j
        early, late = min(own_cut, other_cut), max(own_cut, other_cut)
        # A piece between the cuts precedes the pattern in one tune and follows it in the other.
        for piece in range(0, 3, 2 if collinear else 1):
            start = 0 if piece == 0 else max(0, (early if piece == 1 else late) + width)
            stop = length if piece == 2 else min(length, early if piece == 0 else late)
            if start < stop:
                room[1 - now, kept, VIEWPOINT] = room[now, run, VIEWPOINT]
                room[1 - now, kept, OWN], room[1 - now, kept, OTHER] = i + start, j + start
                room[1 - now, kept, LENGTH] = stop - start
                worths[1 - now, kept] = worths[now, run] if stop - start == length else 0
                kept += 1
    return kept
