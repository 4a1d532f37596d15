from itertools import product
from math import comb, exp, log

import numpy as np
import pytest
from scipy.stats import binom

from doinu.core.analysis.interest import interest, interest_ceilings

CASES = [
    (count, places, surprise)
    for count, places, surprise in product(
        (2, 3, 7, 40, 900), (3, 7, 50, 1000, 10_000), (0.05, 0.7, 2.5, 6.0, 15.0, 80.0)
    )
    if count <= places
]


def test_interest_equals_scipys_binomial_tail():
    tails = {case: binom.sf(case[0] - 1, case[1], exp(-case[2])) for case in CASES}
    expected = {case: -log(tail) for case, tail in tails.items() if tail > 1e-300}
    assert len(expected) > 80
    assert {case: interest(*case) for case in expected} == pytest.approx(expected, abs=1e-8)


def test_interest_stays_exact_where_the_probability_underflows():
    assert interest(2, 5001, 12_000.0) == pytest.approx(24_000 - log(comb(5001, 2)))


def test_a_ceiling_is_never_below_the_interest():
    ceilings = interest_ceilings(*map(np.array, zip(*CASES, strict=True)))
    assert (ceilings >= [interest(*case) for case in CASES]).all()
