"""The top of a complete-linkage dendrogram.

With the tunes in the dendrogram's order, every cluster is a span of them, and every fork is a place
in that order. A cut into k clusters takes the k - 1 highest forks.
"""

from itertools import pairwise

import numpy as np
from msgspec import Struct

from ...progress import Progress, unwatched
from .distances import DISTANCES
from .matrices import Floats

Span = tuple[int, int]  # half-open, in `Tree.order`

MOST_CLUSTERS = 20
TYPICAL_TUNES = 5
_CLEAR_GAP = 1.5  # times the height of the next fork
_DECIMALS = 10


class Fork(Struct, frozen=True, array_like=True):
    start: int
    middle: int
    stop: int
    height: float


class Tree(Struct, frozen=True):
    order: list[int]
    forks: list[Fork]  # highest first
    typical: dict[str, list[int]]  # by the span's `_key`

    @property
    def most(self) -> int:
        return len(self.forks) + 1

    def cut(self, count: int) -> list[Span]:
        places = sorted(fork.middle for fork in self.forks[: count - 1])
        return list(pairwise([0, *places, len(self.order)]))

    def members(self, span: Span) -> list[int]:
        return self.order[slice(*span)]

    def typical_of(self, span: Span) -> list[int]:
        """The tunes that are nearest, on average, to the rest of their cluster."""
        return self.typical[_key(span)]

    def cluster_of(self, tune: int, count: int) -> int:
        place = self.order.index(tune)
        return sum(fork.middle <= place for fork in self.forks[: count - 1])

    def suggested_count(self) -> int:
        """Complete linkage splits outliers off first, so the cut goes on until the bulk divides.

        It stops early where a few groups stand well apart.
        """
        tunes = len(self.order)
        most = min(self.most, max(2, tunes // 3))
        for count in range(2, most):
            largest = max(stop - start for start, stop in self.cut(count)) / tunes
            is_clear = self.forks[count - 2].height > _CLEAR_GAP * self.forks[count - 1].height
            if largest <= (2 / 3 if is_clear else 1 / 3):
                return count
        return most


def grow(matrices: Floats, distance: str, progress: Progress = unwatched) -> Tree:
    from scipy.cluster.hierarchy import leaves_list, linkage  # the shipped trees need no SciPy
    from scipy.spatial.distance import squareform

    count, rows = len(matrices), []
    for done in range(1, count):
        rows.append(_distances(matrices[done - 1], matrices[done:], distance))
        progress(count - (count - done - 1) ** 2 // count, count)
    pairs = np.concatenate(rows)
    merges = linkage(pairs, "complete")
    order, table = leaves_list(merges), squareform(pairs.astype(np.float32))
    sizes = np.r_[np.ones(count), merges[:, 3]].astype(int).tolist()

    starts, forks = {len(sizes) - 1: 0}, []
    for node in range(len(sizes) - 1, count - 1, -1)[: MOST_CLUSTERS - 1]:
        left, right, height, _ = merges[node - count].tolist()
        if height == 0:  # equal tunes stay together
            break
        start = starts[int(left)] = starts[node]
        middle = starts[int(right)] = start + sizes[int(left)]
        forks.append(Fork(start, middle, start + sizes[node], height))

    typical = {}
    for node, start in starts.items():
        members = order[start : start + sizes[node]]
        central = table[np.ix_(members, members)].sum(axis=1).argsort(kind="stable")
        typical[_key((start, start + sizes[node]))] = members[central[:TYPICAL_TUNES]].tolist()
    return Tree(order.tolist(), forks, typical)


def nearest(matrix: Floats, matrices: Floats, distance: str) -> int:
    """A tune falls in the cluster of this one, so a tune of the collection falls in its own."""
    return int(_distances(matrix, matrices, distance).argmin())


def _distances(matrix: Floats, matrices: Floats, distance: str) -> Floats:
    """Ties are common, and rounding errors must not break them."""
    return DISTANCES[distance](matrix, matrices).round(_DECIMALS)


def _key(span: Span) -> str:
    return "{}-{}".format(*span)
