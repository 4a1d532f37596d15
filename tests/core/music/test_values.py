from fractions import Fraction

import pytest

from doinu.core.music.edits import transposed
from doinu.core.music.key import Key, Mode
from doinu.core.music.meter import FREE_METER, Meter, metric_level
from doinu.core.music.pitch import Pitch
from doinu.core.music.spelling import spell_line
from doinu.core.music.timeline import Change
from tests.tunes import tune


def test_a_pitch_keeps_its_octave_across_c():
    assert (Pitch.written("C", -1, 5).midi, str(Pitch.written("C", -1, 5))) == (71, "Cb5")
    assert (Pitch.written("B", 1, 3).midi, str(Pitch.written("B", 1, 3))) == (60, "B#3")


@pytest.mark.parametrize(
    ("key", "pitches", "names"),
    [
        (Key(2, Mode.MINOR), [62, 61, 70], "D4 C#4 Bb4"),
        (Key(6, Mode.MINOR), [65, 66], "E#4 F#4"),
        (Key(0), [63, 64, 63, 62], "D#4 E4 Eb4 D4"),
        (Key(-6), [71, 70], "Cb5 Bb4"),
    ],
)
def test_spelling_follows_the_key_and_the_line(key, pitches, names):
    assert " ".join(map(str, spell_line(pitches, [key] * len(pitches)))) == names


def test_five_eight_is_a_zortziko():
    levels = [metric_level(Meter(5, 8), Fraction(eighth, 2)) for eighth in range(5)]
    assert levels == [0, 2, 3, 2, 3]


def test_a_change_of_metre_starts_a_bar():
    meters = [(0, Meter(3, 4)), (4, Meter(3, 4)), (7, FREE_METER)]
    changes = tuple(Change(Fraction(time), meter) for time, meter in meters)
    melody = tune("C4:2 D4 E4 F4 G4 A4", start=Fraction(2), meters=changes)
    assert melody.barlines == (0, 3, 4, 7)
    assert melody.place_in_bar(Fraction(6)) == (Meter(3, 4), 2)


def test_notes_phrases_and_rests_are_indexed_without_the_rests():
    melody = tune("r C4 D4, r r E4 r:2")
    assert (melody.onsets, melody.rests_after) == ((1, 2, 5), (0, 2, 2))
    assert melody.phrases == ((0, 2), (2, 3))


def test_transposing_respells_in_the_simplest_key():
    moved = transposed(tune("C4 F#4 Bb4"), 3)
    assert (str(moved.key), [str(note.pitch) for note in moved.notes]) == (
        "Eb major",
        ["Eb4", "A4", "Db5"],
    )
