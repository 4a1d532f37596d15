from dataclasses import replace
from fractions import Fraction
from itertools import combinations, pairwise

import numpy as np
import pytest

from doinu.core.music.edits import transposed
from doinu.core.music.form import Form, Leg, Sign, SignKind
from doinu.core.music.guessing.phrases import LONGEST_PHRASE, best_ends, with_guessed_phrases
from doinu.core.music.meter import FREE_METER, Meter
from doinu.core.music.note import Marks, Syllable
from doinu.core.music.timeline import Change, constant
from tests.tunes import tune

SONG = (
    "G4:1 | C5 C5 D5 D5 | E5 D5 C5, G4 | A4 C5 B4 A4 | G4:3, G4:1 |"
    "C5 C5 D5 D5 | E5 F5 G5, E5 | F5 E5 D5 D5 | C5:3,"
)
EVEN = "C4 D4 E4 G4 F4 E4 D4 F4 A4 G4 E4 F4 D4 E4 C4 D4 G4 A4 B4 C5 G4 E4 D4 C4"


def song(**fields):
    return tune(SONG, start=Fraction(3), **fields)


def stops(melody):
    return [stop for _, stop in with_guessed_phrases(melody).phrases]


def with_note(melody, index, **changes):
    events = list(melody.events)
    events[index] = replace(events[index], **changes)
    return replace(melody, events=tuple(events))


def sung(text):
    """The even tune with a syllable a note; "_" holds the one before."""
    melody = tune(EVEN)
    for index, word in enumerate(text.split()):
        if word != "_":
            melody = with_note(melody, index, lyrics=(Syllable(word.rstrip("-"), "-" in word),))
    return melody


@pytest.mark.parametrize("guessed", [False, True])
def test_finds_lines_that_no_rest_or_long_note_marks(guessed):
    melody = song(meters=constant(Meter(), guessed=guessed))
    bare = replace(melody, events=tuple(replace(e, ends_phrase=False) for e in melody.events))
    assert with_guessed_phrases(bare) == replace(melody, phrases_guessed=True)


def test_earlier_marks_are_replaced():
    assert stops(with_note(song(), 1, ends_phrase=True)) == stops(song())


def test_transposing_changes_nothing():
    assert stops(transposed(tune(EVEN), 3)) == stops(tune(EVEN))


def test_rests_end_phrases_in_free_metre_and_are_never_marked():
    line = "D4:1 F4 G4 A4 A4 G4 F4 E4 D4:2 r:1 "
    melody = with_guessed_phrases(tune(line * 3, meters=constant(FREE_METER)))
    assert melody.phrases == ((0, 9), (9, 18), (18, 27))
    assert not any(event.ends_phrase for event in melody.events if not event.pitch)


def test_follows_a_change_of_metre():
    melody = tune(
        "C4:1 D4 E4 F4 G4 A4 G4:2 " * 2 + "G4:1 F4 E4 F4 E4 D4 E4 D4 B3 C4:3 " * 2,
        meters=(Change(Fraction(0), Meter()), Change(Fraction(16), Meter(3, 4))),
    )
    assert stops(melody) == [7, 14, 24, 34]


def test_a_fermata_ends_a_phrase():
    assert 10 not in stops(tune(EVEN))
    assert 10 in stops(with_note(tune(EVEN), 9, marks=Marks(fermata=True)))


def test_fermatas_in_a_row_end_one_phrase():
    held = Marks(fermata=True)
    found = stops(with_note(with_note(tune(EVEN), 10, marks=held), 11, marks=held))
    assert 12 in found
    assert 11 not in found


def test_a_full_stop_ends_a_phrase_after_its_melisma():
    assert 10 in stops(sung("la " * 8 + "da.” _ " + "la " * 14))


def test_no_phrase_ends_inside_a_word():
    assert all(stop % 3 == 0 for stop in stops(sung("a- ma- la " * 8)))


def test_passes_of_a_repeat_agree_and_end_at_the_sign():
    length = Fraction(24)
    form = Form(
        (Sign(length, SignKind.END_REPEAT),),
        (Leg(Fraction(0), Fraction(0), length), Leg(length, Fraction(0), length + 8)),
    )
    melody = tune(f"{EVEN} {EVEN} E4 F4 G4 E4 D4 D4 C4:2", form=form)
    found = stops(with_note(melody, 9, marks=Marks(fermata=True)))
    assert 24 in found
    assert [stop + 24 for stop in found if stop <= 24] == [s for s in found if 24 < s <= 48]


@pytest.mark.parametrize("seed", range(5))
def test_decoding_equals_brute_force(seed):
    random = np.random.default_rng(seed)
    odds, scores = random.normal(size=9), random.normal(size=9)

    def total(ends):
        return sum(odds[end] + scores[end - before - 1] for before, end in pairwise([-1, *ends]))

    every = [[*inner, 8] for size in range(9) for inner in combinations(range(8), size)]
    assert best_ends(odds, scores) == max(every, key=total)


@pytest.mark.parametrize(
    "text", ["r", "C4", "r C4 r", "C4 " * 99, "C4:1/1000 " * 9, "C4 r:9999 D4:1", f"{EVEN} " * 420]
)
def test_odd_melodies_get_phrases_of_a_singable_length(text):
    melody = with_guessed_phrases(tune(text))
    assert melody.phrases_guessed
    assert melody.pitches == tune(text).pitches
    assert all(stop - start <= LONGEST_PHRASE for start, stop in melody.phrases)
