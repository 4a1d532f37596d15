from itertools import combinations

import pytest

from doinu.core.analysis.analyse import analyse
from doinu.core.formats.reading import read_melody
from doinu.core.generation.generate import generate
from doinu.core.generation.settings import GenerationSettings, Method
from doinu.core.generation.thesis.labels import X, note_labels
from doinu.core.generation.thesis_settings import MelodicStructure, ThesisSettings
from doinu.core.messages import DoinuError
from tests.tunes import tune

TEMPLATE = tune("C4 D4 E4 F4 G4 E4 C4 C4, C4 D4 E4 F4 G4 F4 D4 C4")
LABELS, REDUCED = MelodicStructure.LABELS, MelodicStructure.REDUCED_LABELS
each_method = pytest.mark.parametrize("method", [Method.HILL_CLIMB, Method.RANDOM_WALK])


def variations(template, method, structure, count=3, **fields):
    thesis = ThesisSettings(structure=structure)
    settings = GenerationSettings(method=method, thesis=thesis, **fields)
    return list(generate(template, analyse(template), settings, count=count, seed=1))


def test_each_different_pitch_gets_a_label():
    assert note_labels((60, 62, 64, 62, 60), reduced=False) == [0, 1, 2, 1, 0]


def test_reduction_labels_the_ends_and_the_note_before_each_new_contour():
    pitches = (60, 62, 64, 67, 64, 62, 62, 62, 60)
    assert note_labels(pitches, reduced=True) == [0, X, X, 1, X, 2, X, 2, 0]
    assert note_labels((60,), reduced=True) == [0]


@each_method
def test_equal_pitches_stay_equal_and_different_ones_different(method):
    for variation in variations(TEMPLATE, method, LABELS):
        pitches = variation.melody.pitches
        assert pitches != TEMPLATE.pitches
        assert note_labels(pitches, reduced=False) == note_labels(TEMPLATE.pitches, reduced=False)


@each_method
def test_reduction_binds_only_the_labelled_notes(method):
    labels = note_labels(TEMPLATE.pitches, reduced=True)
    lines = [each.melody.pitches for each in variations(TEMPLATE, method, REDUCED, count=6)]
    for line in lines:
        labelled = [pair for pair in zip(labels, line, strict=True) if pair[0] is not X]
        assert all((a[0] == b[0]) == (a[1] == b[1]) for a, b in combinations(labelled, 2))
    assert any(line[1:4] != line[9:12] for line in lines)


def test_a_climb_gains_even_where_the_labels_use_every_allowed_pitch():
    traces = [each.convergence["pitch"] for each in variations(TEMPLATE, Method.HILL_CLIMB, LABELS)]
    assert any(trace[-1][1] < trace[0][1] for trace in traces)


@each_method
def test_the_passes_of_a_repeat_stay_equal(method, tmp_path):
    path = tmp_path / "repeat.abc"
    path.write_text("X:1\nM:4/4\nL:1/4\nK:C\n|: CDEF | GFED :| CEGc |]\n")
    for variation in variations(read_melody(path).melody, method, REDUCED):
        assert variation.melody.pitches[:8] == variation.melody.pitches[8:16]


@each_method
def test_a_lock_holds_its_whole_label(method):
    for variation in variations(TEMPLATE, method, LABELS, locked=frozenset({2})):
        assert [variation.melody.pitches[at] for at in (2, 5, 10)] == [64] * 3


def test_too_few_pitches_for_the_labels_are_reported():
    with pytest.raises(DoinuError, match="too-few-pitches-for-labels"):
        variations(TEMPLATE, Method.HILL_CLIMB, LABELS, pitches=frozenset({60, 62, 64}))
