"""The thesis's nine distances. Each is symmetric, and zero between equal matrices.

Each takes one matrix of shares and a stack of others, and gives a distance for each of those.
"""

from collections.abc import Callable
from functools import cache

import numpy as np

from .matrices import Floats, Kind

DEFAULT_DISTANCE = "manhattan"
SMOOTHING = 0.1  # the share that is spread evenly, since a divergence needs every cell filled
_CELLS = (-2, -1)


def _divergences(one: Floats, others: Floats) -> Floats:
    """Kullback-Leibler's in bits, one way and the other."""
    ours, theirs = ((1 - SMOOTHING) * each + SMOOTHING / one.size for each in (one, others))
    ratios = np.log2(ours / theirs)
    return np.maximum(0, [(ours * ratios).sum(_CELLS), (theirs * -ratios).sum(_CELLS)])


def _earth_movers(one: Floats, others: Floats) -> Floats:
    from ot import emd2  # takes a second to load

    ground, costs = _ground(len(one)), np.zeros(len(others))
    # The ground distance is a metric, so what both matrices hold in a cell need not move.
    for index, surplus in enumerate((one - others).reshape(-1, one.size)):
        sources, sinks = surplus > 0, surplus < 0
        if sources.any() and sinks.any():
            costs[index] = emd2(
                surplus[sources], -surplus[sinks], ground[sources][:, sinks], center_dual=False
            )
    return costs


@cache
def _ground(size: int) -> Floats:
    """Steps from cell to cell, along rows and columns. Intervals wrap round at the octave."""
    cells = np.indices((size, size), dtype=np.float64).reshape(2, -1)
    steps = abs(cells[:, :, None] - cells[:, None])
    if size == Kind.INTERVAL.size:
        steps = np.minimum(steps, size - steps)
    return np.asarray(steps.sum(axis=0))


def _norm(order: float | None) -> Callable[[Floats, Floats], Floats]:
    return lambda one, others: np.linalg.norm(one - others, order, axis=_CELLS)


DISTANCES: dict[str, Callable[[Floats, Floats], Floats]] = {
    "manhattan": lambda one, others: abs(one - others).sum(_CELLS),
    "1-norm": _norm(1),
    "infinity-norm": _norm(np.inf),
    "frobenius": _norm(None),
    "maximum": lambda one, others: abs(one - others).max(_CELLS),
    "kullback-leibler": lambda one, others: _divergences(one, others).max(axis=0),
    "jeffrey": lambda one, others: _divergences(one, others).sum(axis=0),
    "earth-mover": _earth_movers,
    # 1 less the intersection, in a form that can't round to below 0.
    "intersect": lambda one, others: (one - np.minimum(one, others)).sum(_CELLS),
}
