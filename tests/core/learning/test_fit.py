import numpy as np
import pytest

from doinu.core.formats.reading import read_melody
from doinu.core.learning.fit import Recipe, fit, gradients, untrained
from doinu.core.learning.lessons import joined, lesson_of
from doinu.core.music.guessing.network import log_softmax
from doinu.core.styles.style import CODES
from doinu.resources import RESOURCES

SONG = read_melody(RESOURCES / "examples" / "zortziko-handia.musicxml").melody
LESSON = lesson_of(SONG, with_hints=True)


def mean_bits(chooser, cases):
    total = 0.0
    for start in range(0, len(cases.answers), 256):
        rows = slice(start, start + 256)
        embedded = chooser.embed(cases.context[rows].T)
        scores = chooser.scores(embedded, cases.choices[rows].swapaxes(0, 1))
        chances = log_softmax(np.where(cases.allowed[rows], scores, np.float32(-1e4)))
        total -= float(chances[np.arange(len(chances)), cases.answers[rows]].sum())
    return total / len(cases.answers) / float(np.log(2))


def test_the_features_are_those_that_stored_styles_know():
    assert {"pitch": LESSON.pitch[0].sizes, "rhythm": LESSON.rhythm[0].sizes} == CODES


@pytest.mark.parametrize("parts", LESSON, ids=LESSON._fields)
def test_training_lowers_the_bits_and_its_gradients_match_finite_differences(parts):
    cases = joined(list(parts))
    start = untrained(cases, 8)
    chooser = fit(start, cases, Recipe(30, 32, 0.01))
    assert mean_bits(chooser, cases) < 0.9 * mean_bits(start, cases)
    slopes = gradients(chooser, cases, np.arange(len(cases.answers)), 0, np.random.default_rng(0))
    for array, slope in zip(chooser, slopes, strict=True):
        place = np.unravel_index(abs(slope).argmax(), slope.shape)
        array[place] += 0.002
        above = mean_bits(chooser, cases)
        array[place] -= 0.004
        measured = (above - mean_bits(chooser, cases)) / 0.004 * np.log(2)
        array[place] += 0.002
        assert measured == pytest.approx(slope[place], rel=0.1)
