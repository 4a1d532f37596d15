import numpy as np
import pytest
from scipy import stats

from doinu.core.classification.pairwise import significance

SCORES = np.random.default_rng(0).random((12, 5)) + np.linspace(0, 0.8, 5)


def test_iman_davenport_corrects_friedmans_statistic():
    friedman = stats.friedmanchisquare(*SCORES.T).statistic
    f, p = significance.iman_davenport(SCORES)
    assert f == pytest.approx(11 * friedman / (48 - friedman))
    assert p == pytest.approx(stats.f.sf(f, 4, 44))


def test_shaffer_gives_the_thesis_p_values_for_its_ranks(monkeypatch):
    # OVO-BS, OVO-ST, Galar, DYNOVO and PSEUDOVO, summed over its 26 tables.
    ranks = np.array([90, 108, 85.5, 57, 49.5]) / 26
    monkeypatch.setattr(significance, "mean_ranks", lambda scores: ranks)
    found = significance.shaffer(np.zeros((26, 5)))
    printed = {(1, 4): 2.9e-6, (1, 3): 4.6e-5, (0, 4): 0.0022, (2, 4): 0.0096, (0, 3): 0.0228}
    printed |= {(2, 3): 0.0497, (1, 2): 0.1938, (0, 1): 0.3432}
    assert {pair: found[pair] for pair in printed} == pytest.approx(
        printed, rel=0.05
    )  # it truncates


def test_wilcoxon_is_exact_for_a_few_tables_and_leaves_out_ties():
    gains = np.array([1, 2, 3, 4, 5, 6, 0]) / 100
    assert significance.wilcoxon(0.5 + gains, np.full(7, 0.5)) == pytest.approx(2 / 2**6)


def test_equal_and_unanimous_scores_have_an_answer():
    equal = np.ones((4, 3))
    assert significance.iman_davenport(equal) == (0, 1)
    assert set(significance.shaffer(equal).values()) == {1}
    assert significance.wilcoxon(*equal.T[:2]) == 1
    assert significance.iman_davenport(equal * [1, 2, 3]) == (np.inf, 0)
