"""A pattern's interest: how unlikely it is to occur so often (Goienetxea, 2019, equation 2.1).

A pattern's `surprise` is -ln p, where p is its probability at any one of the `places` where it
could start. Everything stays in logs, because p underflows for long patterns.
"""

from math import exp, expm1, lgamma, log, log1p

import numpy as np
from numpy.typing import NDArray

from .viewpoints import Ints

Floats = NDArray[np.float64]

_NEGLIGIBLE = 1e-16
_ROUNDING_ROOM = 1e-4


def interest(count: int, places: int, surprise: float) -> float:
    """-ln of the binomial probability of `count` or more occurrences."""
    miss = -expm1(-surprise)
    hit = exp(-surprise)
    log_exactly = (
        lgamma(places + 1)
        - lgamma(count + 1)
        - lgamma(places - count + 1)
        - count * surprise
        + (places - count) * log(miss)
    )
    # Sum away from the mode, where the terms shrink.
    if count >= (places + 1) * hit:
        return -log_exactly - log1p(_terms_beyond(count, places, hit / miss))
    return -log1p(-exp(log_exactly) * _terms_beyond(places - count, places, miss / hit))


def _terms_beyond(count: int, places: int, odds: float) -> float:
    """The binomial terms after that of `count`, summed, as a multiple of it."""
    total, term = 0.0, 1.0
    for reached in range(count, places):
        term *= odds * (places - reached) / (reached + 1)
        total += term
        if term < _NEGLIGIBLE:
            break
    return total


def interest_ceilings(counts: Ints, places: Ints, surprises: Floats) -> Floats:
    """Upper bounds for many patterns at once: a tail is no smaller than its first term."""
    log_factorial = np.log(np.arange(places.max(initial=0) + 1).clip(min=1)).cumsum()
    misses = places - counts
    ways = log_factorial[places] - log_factorial[counts] - log_factorial[misses]
    ceilings: Floats = counts * surprises - misses * np.log(-np.expm1(-surprises)) - ways
    return ceilings + _ROUNDING_ROOM
