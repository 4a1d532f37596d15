from dataclasses import replace
from fractions import Fraction

import pytest

from doinu.core.formats.writing import as_bytes
from doinu.core.music.meter import FREE_METER
from doinu.core.music.note import ChordSymbol, Marks, Syllable
from doinu.core.music.timeline import constant
from tests import written
from tests.tunes import tune


def lines(melody):
    return as_bytes(melody, ".abc").decode().splitlines()


def body(melody):
    text = lines(melody)
    return text[1 + next(place for place, line in enumerate(text) if line.startswith("K:")) :]


def in_eighths(music, meter="4/4", key="C"):
    return written.melody(f"X:1\nM:{meter}\nL:1/8\nK:{key}\n{music}\n")


@pytest.mark.parametrize(
    ("music", "meter"),
    [
        ("GAB c2 d | e>dc (3B/c/B/ AG |]", "6/8"),
        ("A3/2.B/ c>d | e>f g>a | b<a g<f | e>d c>B |]", "2/4"),
        ("C DE FG | A B2 c2 |]", "5/8"),
        ("A>B c<d (3:2:2e2 f ga- | a8 |]", "4/4"),
        ("CD EF | [M:3/8] [K:Gm]GAB | [Q:1/4=60]c3 |]", "2/4"),
        ("CD EF !dacoda!||\nGA Bc !D.C.!||\n!coda!cB AG |]", "2/4"),
        ("(CD) .ETF | !turn!G!breath!A HBc |]", "2/4"),
        ("G |: CD EF |1,2 GA Bc :|3 cB AG |]", "2/4"),
    ],
)
def test_music_is_written_as_a_player_would(music, meter):
    assert body(in_eighths(music, meter)) == music.splitlines()


@pytest.mark.parametrize(
    ("music", "unit"),
    [("C4:1/2 D4 E4:1", "L:1/8"), ("C4:1/4 D4 E4 F4", "L:1/16"), ("C4 D4 E4:2", "L:1/4")],
)
def test_the_unit_suits_the_tune(music, unit):
    assert unit in lines(tune(music))


def test_an_accidental_means_the_same_however_far_it_is_carried():
    melody = tune("F#4 F#4 F5 F4 | F4 C4 G###4 C4")
    assert body(melody) == ["^F ^F =f =F | F C _B C |]"]


def test_a_line_has_four_bars_after_its_upbeat_and_free_metre_is_broken_too():
    assert [line.count("|") for line in body(tune("C4 " * 33, start=Fraction(3)))] == [5, 4]
    free = tune("C4 " * 9 + "D4, " + "E4 " * 20, meters=constant(FREE_METER))
    assert [len(line.split()) for line in body(free)] == [10, 16, 5]


def test_words_have_hyphens_melismas_and_a_line_for_each_verse():
    music = ["CD EF- | FG AB |]", "w:mai--te _ _ a * bat", "w:e-ta~bi * * * * * hi"]
    assert body(in_eighths("\n".join(music), "2/4")) == music


def test_a_chord_that_changes_during_a_note_stands_on_a_tied_one():
    (note,) = tune("C4:4").events
    chords = (ChordSymbol(0), ChordSymbol(1, text='7"|]', offset=Fraction(2)))
    melody = replace(tune(""), events=(replace(note, marks=Marks(chords=chords)),))
    assert body(melody) == [r'"C"C4- "G7\u0022|]"C4 |]']


def test_text_never_becomes_a_field_a_directive_or_a_comment():
    title = "100%\n%%abc-include a\r\nK:G\u2028X:2 \\"
    (note,) = tune("C4:4").events
    sung = replace(note, lyrics=(Syllable("a\nK:F|_*~-\\"),))
    melody = replace(tune("", title=title, credit="|:"), events=(sung,))
    assert [line[:2] for line in lines(melody)] == [
        "%a",
        "X:",
        "T:",
        "C:",
        "M:",
        "L:",
        "K:",
        "C8",
        "w:",
    ]
    again = written.melody(as_bytes(melody, ".abc"))
    assert (again.title, again.credit) == (" ".join(title.split()), "|:")
    assert again.notes[0].syllable.text == "a K:F|_*~-\\"
