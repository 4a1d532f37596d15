from dataclasses import replace
from fractions import Fraction
from functools import cache
from math import inf

import numpy as np
import pytest

from doinu.core.classification.families import ranking
from doinu.core.classification.families.alignment import FARTHEST, Aligner
from doinu.core.classification.families.evaluation import evaluate
from doinu.core.classification.families.method import Covering
from doinu.core.classification.families.neighbourhood import Setting, average_precision, nearness
from doinu.core.classification.families.ranking import Ranker
from doinu.core.classification.families.traits import traits_of
from doinu.core.classification.families.tune import Tune
from doinu.core.formats.reading import read_melody
from doinu.core.music.key import Key, Mode
from doinu.core.music.meter import Meter
from doinu.core.music.pitch import Pitch
from doinu.core.music.timeline import Change, constant
from doinu.resources import RESOURCES
from tests.families import song, tunes_and_labels
from tests.folders import save
from tests.tunes import tune


@pytest.fixture(scope="module")
def collection():
    return tunes_and_labels(families=10, size=8)


def test_the_alignment_is_the_best_of_all():
    query, other = Tune.of(tune("C4 E4:1/2 F4 G4:2 E4:1 D4 C4")), Tune.of(song(3))
    aligner = Aligner([other])
    weights, own, its = aligner.weights, traits_of(query), traits_of(other)

    @cache
    def best(i, j, last):
        options = [-inf if i or j else 0]
        if i and j:
            distance = min(abs(own.pitches[i - 1] - its.pitches[j - 1] - 2), FARTHEST)
            pair = weights.pairs[own.kinds[i - 1], its.kinds[j - 1]].sum()
            options.append(best(i - 1, j - 1, "") + pair + weights.distances[distance])
        for side, left, kinds, rest in (("i", i, own, (i - 1, j)), ("j", j, its, (i, j - 1))):
            if left:
                cost = weights.skips[kinds.kinds[left - 1]].sum()
                options.append(best(*rest, side) - cost - weights.opening[0] * (last != side))
        return max(options)

    totals, _ = aligner.totals(query, np.array([0]), np.array([[2]]))
    assert totals.item() == pytest.approx(best(len(query), len(other), ""), abs=1e-3)


@pytest.mark.parametrize("method", [None, Covering()])
def test_each_tune_is_given_its_family_by_the_others(collection, method):
    result = evaluate(Ranker(*collection, method), collection[1])
    assert result.predictions == collection[1]
    assert result.mean_average_precision > 0.95


def test_a_tune_that_is_left_out_never_votes_for_itself(collection):
    tunes, labels = collection[0], ["alone", *collection[1][1:]]
    for method in (None, Covering()):
        result = evaluate(Ranker(tunes, labels, method), labels)
        right = result.predictions.count("family 0") - 1  # of its seven relatives
        assert result.predictions[0] == "family 0"
        assert result.accuracy == pytest.approx((72 + right) / 80)
        assert result.balanced_accuracy == pytest.approx((9 + right / 7) / 11)


def test_a_family_takes_no_part_in_choosing_its_own_setting(collection, monkeypatch):
    informed = []
    monkeypatch.setattr(ranking, "best_setting", lambda _, f, __: informed.append(f) or Setting())
    for member, _ in Ranker(*collection).leave_one_out():
        assert member // 8 not in informed[-1]


def test_nearness_spreads_along_a_chain_of_variants():
    similarities = np.random.default_rng(0).uniform(0.1, 0.15, (80, 80))
    similarities += similarities.T
    for one in range(5):
        similarities[one, one + 1] = similarities[one + 1, one] = 0.6
    similarities[0, 3] = similarities[3, 0] = 0.22

    def rank_of_third(pull):
        return list(np.argsort(-nearness(similarities, Setting(2, pull))[0, 1:])).index(2)

    assert rank_of_third(0.3) < 15 < 40 < rank_of_third(0)


def test_a_large_collection_is_searched_through_a_shortlist(collection, monkeypatch):
    monkeypatch.setattr(ranking, "WHOLE_TUNES", 10)
    monkeypatch.setattr(ranking, "SHORTLIST", 12)
    ranker = Ranker(*collection)
    found = ranker.rank(Tune.of(song(4)))
    assert (len(found.similarities), sorted(found.order)) == (12, list(range(80)))
    assert evaluate(ranker, collection[1]).accuracy == 1


def test_average_precision_is_the_mean_precision_at_each_relative():
    assert average_precision(np.array([1, 0, 1, 0], bool)) == pytest.approx((1 + 2 / 3) / 2)


@pytest.mark.parametrize("name", ["dorian-repeat", "five-eight", "zortziko-txikia"])
def test_a_tune_gets_one_verdict_as_musicxml_as_midi_and_in_another_key(collection, name, tmp_path):
    melody = read_melody(RESOURCES / "examples" / f"{name}.musicxml").melody
    fifth_up = [
        replace(each, pitch=each.pitch and Pitch(each.pitch.midi + 7, each.pitch.fifths + 1))
        for each in melody.events
    ]
    moved = replace(melody, events=tuple(fifth_up), keys=constant(Key(3, Mode.MINOR)))
    as_midi = read_melody(save(tmp_path / "tune.mid", melody)).melody
    ranker = Ranker(*collection)
    first, *others = (ranker.rank(Tune.of(each)) for each in (melody, as_midi, moved))
    for other in others:
        assert (other.order.tolist(), other.families) == (first.order.tolist(), first.families)


def test_a_short_bar_is_heard_alike_though_midi_gives_it_a_metre(tmp_path):
    meters = tuple(Change(Fraction(time), Meter(4, 4)) for time in (0, 7))
    melody = tune("C4 D4 E4 F4 | G4 A4 G4 | F4 E4 D4 D4 | C4:4", meters=meters)
    as_midi = read_melody(save(tmp_path / "tune.mid", melody)).melody
    assert (traits_of(Tune.of(as_midi)).kinds == traits_of(Tune.of(melody)).kinds).all()


@pytest.mark.parametrize("method", [None, Covering()])
@pytest.mark.parametrize("notes", ["C4", "r C4 C4", "C0 C9 C0"])
def test_the_least_of_tunes_gets_an_answer(notes, method):
    query = Tune.of(tune(notes))
    found = Ranker([Tune.of(song(0)), query], ["song", "least"], method).rank(query)
    assert set(found.families) == {"song", "least"}
    assert method or found.similarities[0] == pytest.approx(1)
