import pytest

from doinu.core.music.form import SignKind
from tests.written import changes, events, letters, melody, names, piece, refusal, words


def kern(text):
    """Spaces part the lines, and a double slash the spines."""
    return "\n".join(text.split()).replace("//", "\t").replace("+", " ") + "\n"


def test_lengths_pitches_ties_and_graces():
    read = melody(kern("**kern *M4/4 4.CC# 8b- 8qa [2ccn = 3%2cc] 6r 6e+6g == *-"))
    assert events(read) == "C#2:3/2 Bb4:1/2 C5:14/3 r:2/3 G4:2/3"
    assert str(read.notes[2].marks.graces[0].pitch) == "A4"


def test_braces_mark_phrases_even_on_a_rest():
    read = melody(kern("**kern *M2/4 {4c 4d} = {4e 4r} = {2f} == *-"))
    assert (read.phrases, read.phrases_guessed) == (((0, 2), (2, 3), (3, 4)), False)


def test_key_mode_metre_tempo_and_upbeat():
    read = melody(kern("**kern *k[] *d:dor *M3/4 *MM72 4d =1 2.e =2 *M2/4 *k[f#] *G: 2g == *-"))
    assert read.start == 2
    assert changes(read.keys) == [(0, "D dorian"), (6, "G major")]
    assert changes(read.meters) == [(0, "3/4"), (6, "2/4")]
    assert changes(read.tempos) == [(0, "72.0")]


def test_each_text_spine_is_a_verse():
    read = melody(kern("**kern//**text//**text 4c//a-//bi 4d//-gur//. *-//*-//*-"))
    assert (words(read, 0), words(read, 1)) == ("a-gur", "bi")


def test_parts_come_highest_first_and_keep_their_split_voices():
    text = kern(
        "**kern//**kern//**dynam *Ibass//*Isoprn//* *//*^//* 2C//4e//2c//p .//4f//.//. "
        "*//*v//*v//* 4D//4g//. *-//*-//*-"
    )
    soprano, bass = piece(text).parts
    assert (soprano.name, bass.name) == ("Soprano", "Bass")
    assert [(tone.onset, tone.voice) for tone in soprano.tones] == [(0, 1), (0, 2), (1, 1), (2, 1)]
    assert names(melody(text)) == "E4 F4 G4"


def test_sections_give_endings_that_the_form_remembers():
    read = melody(kern("**kern *>[A,A1,A,A2] *M1/4 *>A 4c = *>A1 4d =:|! *>A2 4e == *-"))
    assert letters(read) == "CDCE"
    assert [s.passes for s in read.form.signs if s.kind is SignKind.START_ENDING] == [(1,), (2,)]


@pytest.mark.parametrize(("order", "sung"), [("A,B,C,A", "CDEC"), ("A,B,A,C,B", "CDCED")])
def test_the_list_of_sections_decides_the_route(order, sung):
    text = f"**kern *>[{order}] *M1/4 *>A 4c = *>B 4d = *>C 4e == *-"
    assert letters(melody(kern(text))) == sung


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("**kern 4c 4d", "file-cut-off"),
        ("**kern//**kern 4c *-//*-", "kern-damaged"),
        ("**kern 4c what *-", "kern-bad-note"),
    ],
)
def test_damage_is_named(text, code):
    assert refusal(kern(text)) == code
