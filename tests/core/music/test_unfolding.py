import pytest

from doinu.core.music.form import STRAIGHT_THROUGH, Leg, SignKind
from doinu.core.music.unfolding import form_of
from tests.written import abc, changes, events, letters, melody, words


@pytest.mark.parametrize(
    ("music", "sung"),
    [
        ("C|:D|E:|F|", "CDEDEF"),
        ("C::D:|", "CCDD"),
        ("|:C|1D:|2E||F:|", "CDCEFF"),
        ("|:C|[1-3D:|[4E|", "CDCDCDCE"),
        ("|:C|[1,3D:|[2E:|[4F|", "CDCECDCF"),
        ("|:C|1D:|2E|F|G:|", "CDCEFGFG"),
        ("|:C|1D:|E|", "CDCE"),
        ("|:C|1D||E:|2F|", "CDECF"),
        ("|:C|1D:|2E|:F|1G:|2A|", "CDCEFGFA"),
        ("C|[2D|E|", "CDE"),
        ("C[|]:|D:]", "CCDD"),
        ("|:C:|!fine!D|!D.C.!E|", "CCDECD"),
        ('C"^Fine"|D"^D.C. al Fine"|', "CDC"),
        ("C|!segno!D|!fine!E|!D.S.!F|", "CDEFDE"),
        ("C|!dacoda!D|!D.C.!E|!coda!F|", "CDECDF"),
        ("C!coda!|D!D.C.alcoda!|!coda!E|", "CDCE"),
        ("|:C|1D:|2E!fine!||:F!D.C.!:|", "CDCEFFCE"),
        ("C|D!D.S.!|", "CD"),
    ],
)
def test_routes(music, sung):
    assert letters(melody(abc(music, meter="1/4"))) == sung


def test_signs_that_make_no_jump_leave_no_form():
    assert melody(abc("|:C4|!segno!D4|")).form == STRAIGHT_THROUGH


def test_the_form_is_on_the_clock_of_the_upbeat():
    form = melody(abc("C|D3:|E|F3:|")).form
    assert form.legs == (Leg(3, 3, 4), Leg(7, 3, 8), Leg(15, 7, 4))
    kinds = [(7, SignKind.END_REPEAT), (7, SignKind.START_REPEAT), (11, SignKind.END_REPEAT)]
    assert [(sign.time, sign.kind) for sign in form.signs] == kinds


def test_a_melody_s_signs_give_its_form_again():
    read = melody(abc("C|D3|1E:|2F||G3:|"))
    written_end = max(leg.written_end for leg in read.form.legs)
    assert form_of(read.form.signs, written_end, start=read.start) == read.form


def test_passes_take_the_verses_in_turn():
    read = melody(abc("|:C4:|D4|\nw:bat end\nw:bi\nw:hiru fin\nw:lau"))
    assert (words(read, 0), words(read, 1)) == ("bat bi end", "hiru lau")


def test_a_single_verse_is_sung_on_every_pass():
    assert words(melody(abc("|:C4:|\nw:la"))) == "la la"


def test_a_second_ending_sings_the_words_on_its_second_line():
    assert words(melody(abc("|:C4|1D4:|2E4|\nw:a b *\nw:c * d"))) == "a b c d"


def test_a_jump_brings_back_the_key_and_metre_written_there():
    read = melody(abc("|:C4|[K:G][M:3/4]D3:|"))
    assert changes(read.keys) == [(0, "C major"), (4, "G major"), (7, "C major"), (11, "G major")]
    assert changes(read.meters) == [(0, "4/4"), (4, "3/4"), (7, "4/4"), (11, "3/4")]


def test_rests_do_not_merge_across_a_repeat_sign():
    assert events(melody(abc("C2z2|:z2D2:|"))) == "C4:2 r:2 r:2 D4:2 r:2 D4:2"
