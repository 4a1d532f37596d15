from collections import Counter
from itertools import pairwise, product
from random import Random

import numpy as np
import pytest

from doinu.core.analysis.viewpoints import DURATION, INTERVAL, MELODIC, PITCH, THREE_POINT_CONTOUR
from doinu.core.generation.constraints import Constraints, Contrast, Relation, Shift, Stretch
from doinu.core.generation.settings import GenerationSettings, Method
from doinu.core.generation.solver import Solver
from doinu.core.generation.thesis import random_walk
from doinu.core.generation.thesis.samplers import thesis_sampler
from doinu.core.generation.thesis.scoring import Scorer
from doinu.core.generation.thesis_settings import ThesisSettings
from doinu.core.messages import message
from doinu.core.progress import Cancelled
from doinu.core.styles.ngram import ORDERS, NGrams
from tests.naive_ngrams import NaiveModel, small_corpus

CORPUS = small_corpus()
NGRAMS = NGrams.learn(CORPUS)
SCALE = frozenset({60, 62, 64, 65, 67, 69, 71, 72})
WHY = message("repeat")
MELODY = Constraints(
    "pitch",
    (*[SCALE] * 19, frozenset({60})),
    (
        Relation(PITCH, (0, 8), 3, WHY),
        Relation(INTERVAL, (3, 11), 3, WHY),
        Relation(THREE_POINT_CONTOUR, (5, 15), 3, WHY),
    ),
    contrasts=(Contrast((0, 4, 16), 2, WHY), Contrast((6, 7, 18), 1, WHY)),
    shifts=(Shift(3, 11, 3, 5, WHY),),
    largest_step=5,
)
RHYTHM = Constraints(
    "duration",
    (frozenset({1, 2, 3, 4}),) * 14,
    (Relation(DURATION, (0, 10), 4, WHY),),
    (Stretch(0, 4, 8, 1, 0, 8), Stretch(4, 10, 16, 2, 0, 8), Stretch(10, 14, 8, 4, 0, 8)),
    ticks_per_quarter=2,
    contrasts=(Contrast((0, 4), 2, WHY),),
)
each_method = pytest.mark.parametrize("method", [Method.HILL_CLIMB, Method.RANDOM_WALK])


def draw(constraints, method, seed=0, pulse=lambda: None, **thesis):
    settings = GenerationSettings(method=method, thesis=ThesisSettings(**thesis))
    return thesis_sampler(Solver(constraints), NGRAMS, settings, pulse)(Random(seed))


def assert_sound(constraints, found, model, unit=1):
    assert Solver(constraints).accepts(found.line)
    events = [unit * each for each in frozenset().union(*constraints.allowed)]
    in_full = sum(model.bits([unit * each for each in found.line], events)) / len(found.line)
    assert found.trace[-1][1] == pytest.approx(in_full)
    assert all(a[0] <= b[0] and a[1] >= b[1] for a, b in pairwise(found.trace))


@each_method
@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("viewpoint", MELODIC, ids=lambda each: each.name)
def test_a_melody_keeps_every_constraint_and_scores_as_in_full(method, viewpoint, order):
    found = draw(MELODY, method, order, viewpoint=viewpoint.name, order=order)
    assert_sound(MELODY, found, NaiveModel(CORPUS, viewpoint, order))
    assert found.trace[-1][1] < found.trace[0][1]


@each_method
@pytest.mark.parametrize("order", ORDERS)
def test_a_rhythm_keeps_every_constraint_and_scores_as_in_full(method, order):
    found = draw(RHYTHM, method, rhythm_order=order)
    assert_sound(RHYTHM, found, NaiveModel(CORPUS, DURATION, order), unit=5040)


@each_method
def test_the_seed_decides_the_result(method):
    assert draw(MELODY, method, 1) == draw(MELODY, method, 1) != draw(MELODY, method, 2)


@each_method
def test_a_search_can_be_cancelled(method):
    def cancel():
        raise Cancelled

    with pytest.raises(Cancelled):
        draw(Constraints("pitch", (SCALE,) * 100), method, pulse=cancel)


@each_method
@pytest.mark.parametrize("line", [(60,), (60, 64, 62)])
def test_a_line_with_nothing_free_is_returned(method, line):
    assert (
        draw(Constraints("pitch", tuple(frozenset({each}) for each in line)), method).line == line
    )


def test_a_climb_ends_where_no_single_change_helps():
    model = NaiveModel(CORPUS, INTERVAL, 3)
    line = draw(Constraints("pitch", (SCALE,) * 10), Method.HILL_CLIMB).line
    others = ((*line[:at], pitch, *line[at + 1 :]) for at in range(10) for pitch in SCALE)
    lowest = min(sum(model.bits(other, SCALE)) for other in others)
    assert sum(model.bits(line, SCALE)) == pytest.approx(lowest)


def test_the_walks_find_the_most_probable_short_line_and_stop_early():
    pitches, model = frozenset({60, 62, 64, 67}), NaiveModel(CORPUS, INTERVAL, 2)
    found = draw(Constraints("pitch", (pitches,) * 5), Method.RANDOM_WALK, order=2)
    lowest = min(sum(model.bits(line, pitches)) for line in product(pitches, repeat=5))
    assert found.trace[-1][1] == pytest.approx(lowest / 5)
    assert found.trace[-1][0] < random_walk.MOST_WALKS / 10


def test_a_walk_takes_each_note_as_often_as_the_model_says():
    solver = Solver(Constraints("pitch", (frozenset({64}), SCALE)))
    walker = random_walk.RandomWalk(solver, Scorer(solver, NGRAMS, INTERVAL, 2), lambda: None)
    lines, _ = walker.walks(np.random.default_rng(0))
    model, taken = NaiveModel(CORPUS, INTERVAL, 2), Counter(lines[:, 1].tolist())
    odds = {pitch: 2 ** -model.bits((64, pitch), SCALE)[0] for pitch in SCALE}
    for pitch in SCALE:
        assert taken[pitch] / len(lines) == pytest.approx(
            odds[pitch] / sum(odds.values()), abs=0.04
        )


def test_the_solver_takes_over_where_every_walk_dies(monkeypatch):
    # Only a leap that the model hardly ever takes leaves pitches for the last two notes.
    few = frozenset({62, 64})
    allowed = (frozenset({60}), few | {84}, SCALE, few, few)
    constraints = Constraints("pitch", allowed, contrasts=(Contrast((1, 3, 4), 1, WHY),))
    monkeypatch.setattr(random_walk, "WALKS_A_ROUND", 2)
    found = draw(constraints, Method.RANDOM_WALK)
    assert found.line[1] == 84
    assert_sound(constraints, found, NaiveModel(CORPUS, INTERVAL, 3))
