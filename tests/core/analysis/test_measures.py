from math import comb, log, log2

import pytest

from doinu.core.analysis.background import surprises
from doinu.core.analysis.measures import compression, coverage
from doinu.core.analysis.structure import Pattern, Structure
from tests.tunes import tune

MELODY = tune("C4 D4 G4 r C4 D4 G4 E4 E4")  # four pitches, of which D4 is the lower median
VOCABULARY_BITS = log2(comb(33, 4))


def twice(viewpoint):
    return Pattern("A", viewpoint, 10.0, ((0, 3), (3, 6)))


def test_coverage_is_the_share_of_notes_in_patterns():
    assert coverage(MELODY, [twice("pitch")]) == 6 / 8
    assert coverage(MELODY, []) == 0


def test_without_patterns_each_note_is_one_choice_from_the_vocabulary():
    assert compression(MELODY, Structure()) == pytest.approx(2 + VOCABULARY_BITS / 8)


@pytest.mark.parametrize(
    ("viewpoint", "values", "bits_an_occurrence"),
    [
        ("pitch", [-2, 0, 5], 0),
        ("int", [2, 5], 2),
        ("int+d3pc", [2, 5], 2),
        ("5pc", [1, 2], 2 + 1 + log2(1)),
        ("3pc", [1, 1], 2 + log2(3) + log2(2)),
    ],
)
def test_a_pattern_is_paid_for_once_and_then_by_what_it_leaves_open(
    viewpoint, values, bits_an_occurrence
):
    nats = surprises(viewpoint.removesuffix("+d3pc"), [(value,) for value in values])
    bits = sum(nats) / log(2) + 2 * bits_an_occurrence + 2 * 2 + VOCABULARY_BITS
    assert compression(MELODY, Structure((twice(viewpoint),))) == pytest.approx(bits / 8)


def test_a_melody_without_notes_measures_zero():
    assert coverage(tune("r"), []) == compression(tune("r"), Structure()) == 0
