"""A suffix array, and the groups of suffixes that begin alike."""

import numpy as np

from .viewpoints import Ints


def sorted_suffixes(text: Ints) -> tuple[Ints, Ints]:
    """The suffixes in order, and how many symbols each shares with the next.

    By prefix doubling. The text's last symbol must occur nowhere else.
    """
    size = len(text)
    ranks: list[Ints] = []  # entry i tells prefixes of 2**i symbols apart
    keys = text
    while True:
        order = keys.argsort()
        in_order = keys[order]
        differs = in_order[1:] != in_order[:-1]
        if differs.all():
            break
        rank = np.zeros(size, np.int64)
        rank[order[1:]] = differs.cumsum()
        width = 1 << len(ranks)
        ranks.append(rank)
        keys = rank * size
        keys[:-width] += rank[width:]
    shared = np.zeros(size - 1, np.int64)
    for power, rank in reversed(list(enumerate(ranks))):
        shared += (rank[order[:-1] + shared] == rank[order[1:] + shared]) * (1 << power)
    return order, shared


def suffix_groups(labels: list[int], shared: list[int]) -> Ints:
    """The inner nodes of the suffix tree, given a label for each sorted suffix.

    The rows of the result: where a group starts and stops among the suffixes; the symbols that
    its parent group shares, and that it shares; and its lowest and highest label.
    """
    groups: list[int] = []
    enclosing: list[tuple[int, int, int, int]] = []
    depth = start = lowest = highest = 0
    for stop, (label, following) in enumerate(zip(labels, [*shared, 0], strict=True), 1):
        if not depth and not following:
            continue
        inner_start, low, high = stop - 1, label, label
        while following <= depth:
            lowest = low if low < lowest else lowest
            highest = high if high > highest else highest
            if following == depth:
                break
            parent_depth = max(following, enclosing[-1][0])
            groups += start, stop, parent_depth, depth, lowest, highest
            inner_start, low, high = start, lowest, highest
            depth, start, lowest, highest = enclosing.pop()
        else:
            enclosing.append((depth, start, lowest, highest))
            depth, start, lowest, highest = following, inner_start, low, high
    return np.array(groups, np.int64).reshape(-1, 6).T
