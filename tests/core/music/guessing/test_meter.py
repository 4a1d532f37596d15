from dataclasses import replace
from fractions import Fraction

import pytest

from doinu.core.music.edits import transposed
from doinu.core.music.guessing.meter import guess_meter
from doinu.core.music.meter import FREE_METER, Meter
from tests.tunes import tune

WALTZ_OPENING = "D4:1 | G4:2 A4:1 | B4:2 G4:1 | C5 B4 A4 | B4:2 D4:1 | G4:2 A4:1 | B4:2 C5:1 "
WALTZ_CLOSE = "| B4:1 A4 F#4 | G4:2 "
WALTZ = WALTZ_OPENING + WALTZ_CLOSE
MARCH = (
    "G4:1 | C5:3/2 C5:1/2 C5:1 E5 | D5:2 G4:1 G4 | D5:3/2 D5:1/2 D5:1 F5 | E5:3 G4:1 |"
    "C5:3/2 D5:1/2 E5:1 G5 | A5:2 G5:1 F5 | E5:3/2 F5:1/2 D5:1 B4 | C5:3"
)
LILT = (
    "C4:1/2 | F4:1 F4:1/2 A4:1 A4:1/2 | G4 A4 G4 F4:1 C4:1/2 | F4:1 A4:1/2 C5:1 D5:1/2 |"
    "C5:3/2 r:1 A4:1/2 | Bb4:1 Bb4:1/2 D5:1 Bb4:1/2 | A4 G4 A4 C5:1 A4:1/2 |"
    "G4:1 A4:1/2 G4:1 E4:1/2 | F4:3/2 r:1"
)
ZORTZIKO = (
    "D4:1/2 F#4:3/4 G4:1/4 A4:3/4 A4:1/4 | B4:1/2 A4:1 F#4 | G4:1/2 A4:3/4 G4:1/4 F#4:3/4 E4:1/4 |"
    "F#4:5/2 | A4:1/2 D5:3/4 C#5:1/4 B4:3/4 A4:1/4 | B4:1/2 A4:1 F#4 |"
    "G4:1/2 F#4:3/4 G4:1/4 E4:3/4 E4:1/4 | D4:5/2"
)


@pytest.mark.parametrize(
    ("text", "meter", "place"),
    [
        (WALTZ, Meter(3, 4), 2),
        (WALTZ.removeprefix("D4:1"), Meter(3, 4), 0),
        (MARCH, Meter(4, 4), 3),
        (LILT, Meter(6, 8), 2.5),
        (ZORTZIKO, Meter(5, 8), 0),
        ("A3:3/4 A3:1/4 " + ZORTZIKO, Meter(5, 8), 1.5),
    ],
)
def test_finds_the_metre_and_the_upbeat(text, meter, place):
    assert guess_meter(tune(text)) == guess_meter(tune(text), meter=meter) == (meter, place)


def test_the_place_is_that_of_the_first_note_whatever_the_clock_says():
    assert guess_meter(tune("r:7/3 " + WALTZ, start=Fraction(1, 2))) == (Meter(3, 4), 2)


def test_an_upbeat_may_be_part_of_a_triplet():
    melody = tune("B3:1/3 C4 " + WALTZ.removeprefix("D4:1"))
    assert guess_meter(melody) == (Meter(3, 4), Fraction(7, 3))


def test_a_later_slip_does_not_move_the_first_barline():
    assert guess_meter(tune(f"{WALTZ} r:1 {WALTZ} {WALTZ}")) == (Meter(3, 4), 2)


def test_a_given_metre_in_other_note_values_is_barred_alike():
    melody = tune(MARCH)
    slow = replace(melody, events=tuple(replace(e, duration=2 * e.duration) for e in melody.events))
    assert guess_meter(slow, meter=Meter(4, 2)) == (Meter(4, 2), 6)


def test_a_given_uneven_metre_is_barred_by_its_beats():
    melody = tune("G4:3/2 " + "C5:1 D5 E5:3/2 | F5:1/2 E5 D5:1 G4:3/2 " * 3)
    assert guess_meter(melody, meter=Meter(7, 8)) == (Meter(7, 8), 2)


def test_free_metre_has_no_upbeat():
    assert guess_meter(tune(WALTZ), meter=FREE_METER) == (FREE_METER, 0)


def test_transposing_changes_nothing():
    assert guess_meter(transposed(tune(LILT), 5)) == guess_meter(tune(LILT))


@pytest.mark.parametrize("text", ["r", "C4", "C4 " * 40, "C4:1/1000 " * 9, "C4 D4 r:9999 E4:1 F4"])
@pytest.mark.parametrize("given", [None, Meter(1, 4), Meter(5, 4), Meter(3, 32), Meter(11, 16)])
def test_odd_melodies_get_a_place_inside_the_bar(text, given):
    meter, place = guess_meter(tune(text), meter=given)
    assert meter == (given or meter)
    assert 0 <= place < meter.bar_length


def test_ten_thousand_notes_have_the_metre_of_their_tune():
    assert guess_meter(tune(WALTZ * 560)) == (Meter(3, 4), 2)
