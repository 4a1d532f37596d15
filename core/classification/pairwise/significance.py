"""Whether methods differ over several tables, as García and Herrera (2008) test it.

Scores have a row for each table and a column for each method. Higher is better.
"""

from functools import cache
from itertools import combinations
from math import comb, inf, sqrt

import numpy as np
from scipy import stats

from .classifier import Floats

_DIGITS = 10  # equal scores stay equal after subtraction


def mean_ranks(scores: Floats) -> Floats:
    return np.asarray(stats.rankdata(-scores.round(_DIGITS), axis=1).mean(axis=0))


def iman_davenport(scores: Floats) -> tuple[float, float]:
    """F and its p-value. F is infinite when every table ranks the methods alike."""
    tables, methods = scores.shape
    spread = float(((mean_ranks(scores) - (methods + 1) / 2) ** 2).sum())
    friedman = 12 * tables / (methods * (methods + 1)) * spread
    rest = round(tables * (methods - 1) - friedman, _DIGITS)
    statistic = (tables - 1) * friedman / rest if rest else inf
    return statistic, float(stats.f.sf(statistic, methods - 1, (methods - 1) * (tables - 1)))


def shaffer(scores: Floats) -> dict[tuple[int, int], float]:
    """The p-value of each pair's difference in rank, adjusted by Shaffer's static procedure."""
    tables, methods = scores.shape
    ranks, error = mean_ranks(scores), sqrt(methods * (methods + 1) / (6 * tables))
    plain = {
        (one, other): 2 * float(stats.norm.sf(abs(ranks[one] - ranks[other]) / error))
        for one, other in combinations(range(methods), 2)
    }
    adjusted, highest = {}, 0.0
    for rejected, pair in enumerate(sorted(plain, key=plain.__getitem__)):
        could_hold = max(n for n in _true_counts(methods) if n <= len(plain) - rejected)
        adjusted[pair] = highest = min(1.0, max(highest, could_hold * plain[pair]))
    return adjusted


def wilcoxon(one: Floats, other: Floats) -> float:
    """The two-sided p-value of the signed-rank test, without the tables where the two tie."""
    differences = (one - other).round(_DIGITS)
    differences = differences[differences != 0]
    return float(stats.wilcoxon(differences).pvalue) if len(differences) > 1 else 1.0


@cache
def _true_counts(methods: int) -> frozenset[int]:
    """How many of the pairs can be equal at once."""
    if methods < 2:
        return frozenset({0})
    sizes = range(1, methods + 1)
    return frozenset(comb(n, 2) + rest for n in sizes for rest in _true_counts(methods - n))
