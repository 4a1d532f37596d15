from dataclasses import replace
from xml.etree.ElementTree import fromstring

import pytest

from doinu.core.formats.writing import as_bytes
from doinu.core.music.note import Note
from doinu.core.music.pitch import Pitch
from doinu.core.notation.folding import folded
from tests.written import abc, events, letters, melody, words


@pytest.mark.parametrize(
    ("music", "written"),
    [
        ("|: C4 | D4 :| E4 |]", "CDE"),
        ("G | C4 | D3 :: A | E4 | F3 :|", "GCDAEF"),
        ("|: C4 |1 D4 :|2 E4 | F4 |]", "CDEF"),
        ("|: z2 C2 | D2 z2 :|", "CD"),
        ("C4 | D4 !fine! || E4 !D.C.! |]", "CDE"),
        ("|: C4 | [K:D] [M:3/4] D3 :| E3 |]", "CDE"),
        ("|: C D E F | G2 A2- |1 A2 G2 :|2 A2 c2 |]", "CDEFGAAGAC"),
        ("|: C D E F | G2 A2- |1 A2 G2 :|2 B2 c2 |]", "CDEFGAAGBC"),
        ("C2 ^F2- |: ^F2 D E | G2 ^F2- :| ^F4 |]", "CFFDEGFF"),
    ],
)
def test_repeats_are_written_once_and_read_back_in_full(music, written):
    sung = melody(abc(music))
    assert len(sung.notes) > len(written)
    assert letters(folded(sung)[0]) == written
    again = melody(as_bytes(sung, ".musicxml"))
    assert (events(again), again.barlines, again.form) == (events(sung), sung.barlines, sung.form)


def test_each_pass_becomes_a_verse():
    sung = melody(abc("|: C2 D2 :|\nw: bat bi\nw: hi-ru"))
    written, *_ = folded(sung)
    assert (words(written, 0), words(written, 1)) == ("bat bi", "hi-ru")
    assert words(melody(as_bytes(sung, ".musicxml"))) == "bat bi hi-ru"


def test_words_that_every_pass_shares_are_written_once():
    written, *_ = folded(melody(abc("|: C2 D2 :|\nw: bat bi")))
    assert [len(note.lyrics) for note in written.notes] == [1, 1]


def test_passes_that_have_come_to_differ_are_written_out():
    sung = melody(abc("|: C4 | D4 :|"))
    *same, last = sung.events
    edited = replace(sung, events=(*same, replace(last, pitch=Pitch.written("A", 0, 4))))
    assert folded(edited)[:2] == (edited, ())


def test_an_order_of_sections_that_has_no_signs_is_written_out():
    sung = melody(abc("P:A\nC4 |\nP:B\nD4 |", header="P:ABBA\n"))
    assert letters(melody(as_bytes(sung, ".musicxml"))) == "CDDC"


def test_a_tie_reaches_into_both_endings_with_its_words_and_marks():
    sung = melody(abc('|: G2 TA2- |1 "F"A2 G2 :|2 HA2 c2 |]\nw: bat bi * hi * lau'))
    exported = as_bytes(sung, ".musicxml")
    ties = [
        [tie.get("type") for tie in note.iter("tied")] for note in fromstring(exported).iter("note")
    ]
    assert ties == [[], ["start"], ["stop"], [], ["stop"], []]
    assert melody(exported).events == sung.events


def test_a_note_held_into_one_ending_and_struck_again_in_the_other_is_written_out():
    sung = melody(abc("|: G2 A2- |1 A2 G2 :|2 A2 c2 |]"))
    *before, held, last = sung.events
    halves = (Note(number, held.duration / 2, held.pitch) for number in (8, 9))
    edited = replace(sung, events=(*before, *halves, last))
    assert events(melody(as_bytes(edited, ".musicxml"))) == events(edited)


@pytest.mark.parametrize(
    "music",
    ["|: C2 (D2 |1 E4) :|2 F4 |]", "|: C2 (D2 |1 E4) :|2 F4) |]", "(C4 |: (D2) E2) :|"],
    ids=["into one ending", "into both", "into a repeat, where another starts"],
)
def test_a_slur_that_only_some_passes_sing_is_written_once(music):
    sung = melody(abc(music))
    assert folded(sung)[1]
    assert melody(as_bytes(sung, ".musicxml")).events == sung.events
