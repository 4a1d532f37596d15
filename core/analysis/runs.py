"""Bounds how often a repeat fits into runs, where a note or a figure follows itself many times.

A run holds about as many classes of repeats as notes, each with about as many starts. With a
loose bound they would all be recounted, which takes quadratic time.
"""

import numpy as np

from .viewpoints import Ints

FEW_STARTS = 32  # a class with no more is quick to recount


def most_occurrences(starts: Ints, groups: Ints, shortest: Ints) -> Ints:
    """For each of `suffix_groups`, at most how many passages of that length share no note."""
    first, stop, _, steps, earliest, latest = groups
    sizes = stop - first
    most: Ints = np.minimum(sizes, (latest - earliest) // shortest + 1)
    crowded = np.flatnonzero((sizes > most) & (sizes > FEW_STARTS))
    is_bounded = np.zeros(len(sizes), bool)
    for group in crowded[::-1].tolist():  # a group comes after those inside it
        if not is_bounded[group]:
            inside = slice(stop.searchsorted(first[group], "right"), group + 1)
            own = np.sort(starts[first[group] : stop[group]])
            fitting = _fitting(own, steps[group] + 1, earliest[inside], shortest[inside])
            most[inside] = np.minimum(most[inside], fitting)
            is_bounded[inside] |= 2 * sizes[inside] > sizes[group]
    return most


def _fitting(starts: Ints, length: int, examples: Ints, lengths: Ints) -> Ints:
    """Bounds the repeats that begin with a figure, given all its starts and one of each repeat's.

    Occurrences of the figure that overlap form a run. A repeat holds the figure again up to some
    offset, so wherever it starts, its run must go on for that long.
    """
    gaps = np.diff(starts)
    breaks = np.flatnonzero(gaps >= length)
    lasts = starts[np.append(breaks, -1)]
    extents, counts = np.unique(lasts - starts[np.append(0, breaks + 1)], return_counts=True)
    reach = np.minimum(
        examples + np.maximum(lengths - length, 0), lasts[lasts.searchsorted(examples)]
    )
    offsets = starts[starts.searchsorted(reach, "right") - 1] - examples
    period = max(1, np.gcd.reduce(gaps[gaps < length]))
    strides = -(-lengths // period) * period
    total = np.zeros_like(lengths)
    for extent, count in zip(extents.tolist(), counts.tolist(), strict=True):
        total += count * np.maximum((extent - offsets) // strides + 1, 0)
    return total
