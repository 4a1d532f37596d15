from fractions import Fraction

import numpy as np
import pytest

from doinu.core.analysis.viewpoints import DURATION, INTERVAL
from doinu.core.messages import DoinuError
from doinu.core.styles.ngram import MODELLED, ORDERS, TICKS_PER_QUARTER, NGrams, best_model
from tests.naive_ngrams import NaiveModel, attributes, small_corpus
from tests.tunes import tune

CORPUS = small_corpus()
NGRAMS = NGrams.learn(CORPUS)


@pytest.mark.parametrize("viewpoint", MODELLED, ids=lambda each: each.name)
def test_the_table_equals_learning_without_each_tune_in_turn(viewpoint):
    events = {value for melody in CORPUS for value in attributes(melody, viewpoint)}
    for order, stored in zip(ORDERS, NGRAMS.cross_entropy[viewpoint.name], strict=True):
        bits = []
        for index, melody in enumerate(CORPUS):
            model = NaiveModel(CORPUS[:index] + CORPUS[index + 1 :], viewpoint, order)
            bits += model.bits(attributes(melody, viewpoint), events)
        assert stored == pytest.approx(sum(bits) / len(bits))


@pytest.mark.parametrize("order", ORDERS)
def test_the_odds_after_any_context_add_up_to_one(order):
    chain = NGRAMS.model(INTERVAL, order, np.arange(-64, 64))
    assert np.exp2(-chain.bits).sum(axis=1) == pytest.approx(1)


def test_the_best_model_is_a_melodic_one():
    table = {each.name: (4, 4, 4, 4, 4) for each in MODELLED}
    assert best_model(table | {"5pc": (4, 3, 2, 2, 3), "dur": (1,) * 5}) == ("5pc", 3)


@pytest.mark.parametrize("corpus", [[], [tune("r")], [tune("C4")], [tune("C4 D4 E4")]])
def test_a_corpus_with_next_to_nothing_still_gives_models(corpus):
    ngrams = NGrams.learn(corpus)
    assert np.isfinite(list(ngrams.cross_entropy.values())).all()
    for viewpoint in MODELLED:
        assert np.isfinite(ngrams.model(viewpoint, 5, np.arange(3)).bits).all()


def test_common_durations_stand_out_among_more_kinds_than_there_are_codes():
    played = tune(" ".join(f"C4:{Fraction(ticks, 480)}" for ticks in range(1, 400)))
    ngrams = NGrams.learn([played, tune("C4:2 " * 200)])
    common, rare = ngrams.model(DURATION, 1, np.array([2 * TICKS_PER_QUARTER, 21])).bits[0]
    assert common < 3 < 7 < rare


DAMAGE = {
    "int_grams": [
        lambda grams: grams[:3],
        lambda grams: grams[:, :-1],
        lambda grams: grams.ravel(),
        lambda grams: grams.astype(np.uint16) + 300,
        lambda grams: grams.astype(float),
    ],
    "int_counts": [lambda counts: counts * 0, lambda counts: -counts.astype(int)],
    "int_values": [lambda values: values[::-1], lambda _: np.arange(999), lambda _: np.array("x")],
    "cross_entropy": [lambda table: table * np.nan, lambda table: table[1:]],
}


@pytest.mark.parametrize(
    ("name", "damage"), [(name, each) for name in DAMAGE for each in (*DAMAGE[name], None)]
)
def test_a_damaged_or_missing_array_is_reported(name, damage):
    arrays = dict(NGRAMS.arrays)
    sound = arrays.pop(name)
    ngrams = NGrams(arrays | {name: damage(sound)} if damage else arrays)
    with pytest.raises(DoinuError, match="ngrams-damaged"):
        ngrams.model(INTERVAL, 3, np.arange(3))
        best_model(ngrams.cross_entropy)


@pytest.mark.parametrize("seed", range(10))
def test_any_well_formed_arrays_give_a_model_that_can_be_followed(seed):
    random = np.random.default_rng(seed)
    noise = {
        "int_grams": random.choice([0, 1, 2, 3, 200, 255], (5, 50)).astype(np.uint8),
        "int_counts": random.integers(1, 2**64, 50, dtype=np.uint64),
    }
    chain = NGrams({**NGRAMS.arrays, **noise}).model(INTERVAL, 5, np.arange(-12, 13))
    assert np.isfinite(chain.bits).all()
    assert 0 <= chain.following.min() <= chain.following.max() < len(chain.bits)
