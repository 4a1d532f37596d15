import random

import pytest

from doinu.core.music.edits import transposed
from doinu.core.music.guessing.key import guess_key
from doinu.core.music.key import Key, Mode
from doinu.core.music.melody import Melody
from tests.tunes import tune

G_MAJOR = "D4 G4 G4 A4 B4 C5 D5:2 E5:1 D5 C5 B4 A4:3 D4:1 G4 B4 D5 C5 B4 A4 G4 A4 F#4 G4:3"
NO_SIXTH_ON_A = "A4 A4 C5 D5 E5:2 G5:1 E5 D5 C5 B4:2 A4:1 C5 E5 D5 C5 B4 A4 G4 B4 A4:3"


def on_d(second, third, fourth, sixth, seventh):
    return tune(
        f"D4 {third}4 A4:2 {sixth}4:1 A4 {fourth}4 {third}4 {second}4 D4:2 A4:1 D5 {seventh}5 "
        f"{sixth}4 A4:2 {sixth}4:1 A4 {fourth}4 {third}4:2 {fourth}4:1 {third}4 {second}4 "
        f"D4 {seventh}4 D4 {third}4 {second}4 D4:4"
    )


@pytest.mark.parametrize(
    ("degrees", "mode"),
    [
        ("E F# G B C#", Mode.MAJOR),
        ("E F G Bb C", Mode.MINOR),
        ("E F G Bb C#", Mode.MINOR),
        ("E F G B C", Mode.DORIAN),
        ("E F# G B C", Mode.MIXOLYDIAN),
        ("Eb F G Bb C", Mode.PHRYGIAN),
        ("E F# G# B C#", Mode.LYDIAN),
    ],
)
def test_finds_the_mode_that_the_notes_show(degrees, mode):
    melody = on_d(*degrees.split())
    assert guess_key(melody) == guess_key(melody, tonic=2) == Key(2, mode)


def test_a_tune_may_end_on_its_third():
    melody = tune("G4 C5 C5 E5 C5 G4:2 A4:1 G4 F4 E4 D4:2 G4:1 C5 B4 A4 G4 A4 G4 F4 E4:3")
    assert guess_key(melody) == Key(0)


def test_gapped_scales_are_plain_major_or_minor():
    assert guess_key(tune(NO_SIXTH_ON_A)) == Key(3, Mode.MINOR)
    assert guess_key(tune("C4 E4 G4 A4 G4:2 E4:1 G4 C5 A4 G4 E4 D4 E4 D4 C4:3")) == Key(0)


def test_the_melodic_minor_is_not_dorian():
    melody = tune("A4 C5 E5 F#5 G#5 A5:2 E5:1 F#5 G#5 A5 E5 D5 C5 B4 A4:3")
    assert guess_key(melody, tonic=3).mode is Mode.MINOR


def test_leaning_on_the_dominant_is_not_lydian():
    melody = tune("C4 E4 G4 F#4 G4:2 A4:1 G4 F#4 G4:2 C5:1 B4 A4 G4 E4 D4 C4:3")
    assert guess_key(melody) == Key(0)


def test_a_signature_settles_a_gapped_scale():
    assert guess_key(tune(NO_SIXTH_ON_A), signature=1) == Key(3, Mode.DORIAN)
    assert guess_key(tune(NO_SIXTH_ON_A), signature=0) == Key(3, Mode.MINOR)


@pytest.mark.parametrize("signature", [-3, 0, 1, 2])
def test_notes_overrule_a_signature_that_they_contradict(signature):
    assert guess_key(tune(G_MAJOR), signature=signature) == Key(1)


def test_a_given_tonic_holds():
    assert guess_key(tune(G_MAJOR), tonic=4).tonic == 4


def test_the_tonic_keeps_its_spelling_only_when_the_file_gave_a_key():
    melody = tune("C#4 E#4 G#4 A#4 G#4 F#4 E#4 D#4 C#4 B#3 C#4:3")
    assert guess_key(melody) == Key(-5)
    assert guess_key(melody, signature=7) == Key(7)
    assert guess_key(melody, signature=0) == Key(7)
    assert guess_key(melody, tonic=7) == Key(7)


@pytest.mark.parametrize("seed", range(10))
def test_transposing_moves_the_tonic_and_keeps_the_mode(seed):
    choose = random.Random(seed).choices
    melody = tune(" ".join(choose(["C4", "Eb4", "F#4", "A4", "B4:2", "D5:1", "r"], k=2 + 3 * seed)))
    key = guess_key(melody)
    for semitones in range(-6, 7):
        moved = Key.of_pitch_class((key.tonic_pitch_class + semitones) % 12, key.mode)
        assert guess_key(transposed(melody, semitones)) == moved


@pytest.mark.parametrize("text", ["A4", "A4 " * 30])
def test_a_single_pitch_is_its_own_tonic(text):
    assert guess_key(tune(text)) == Key(3)


def test_a_melody_without_notes_keeps_what_it_was_given():
    assert guess_key(Melody(())) == Key()
    assert guess_key(tune("r"), signature=-2) == Key(-2)


def test_ten_thousand_notes_have_the_key_of_their_tune():
    assert guess_key(tune(f"{G_MAJOR} " * 420)) == Key(1)
