import pytest

from doinu.core.music.choices import SKYLINE
from tests.written import abc, changes, events, melody, names, piece, refusal, warnings

DUET = abc("V:1\nc2 z2|G4|\nV:2\nE F G A|E2 c2|")


def test_the_skyline_holds_a_high_note_and_fills_its_rests():
    assert events(melody(DUET, SKYLINE)) == "C5:2 G4:1 A4:1 G4:2 C5:2"


def test_a_part_is_chosen_by_index():
    assert piece(DUET).is_polyphonic
    assert events(melody(DUET, 0)) == "C5:2 r:2 G4:4"
    assert refusal(DUET, part=2) == "no-such-part"


def test_only_a_guessed_part_is_reported():
    assert (warnings(DUET), warnings(DUET, 1)) == (["part-guessed"], [])


def test_the_sung_part_is_likelier_than_a_higher_one():
    assert names(melody(abc("V:1\ncdef|\nV:2\nC2D2|\nw:la la"))) == "C4 D4"


def test_ids_are_unique_and_rests_are_kept_to_the_end():
    read = melody(abc("|:z C z z|z D z2:|"))
    assert [event.id for event in read.events] == list(range(10))
    assert read.end == 16


def test_a_chord_symbol_inside_a_tied_note_keeps_its_place():
    (note,) = melody(abc('"C"C4-|"F"C4|')).notes
    assert [(chord.root, chord.offset) for chord in note.marks.chords] == [(0, 0), (-1, 4)]


@pytest.mark.parametrize(
    ("music", "barlines", "uneven"),
    [
        ("C|D3|E2:|F|G3|", [0, 3, 6, 9, 12, 15], False),
        ("C3|D|E|F|G3|", [0, 3, 6], False),
        ("C3|D2|E3|F3|", [0, 3, 5, 8], True),
        ("C3|D4|E3|F3|", [0, 3, 7, 10], True),
        ("C3|D3E3|F|", [0, 3, 6, 9], False),
    ],
)
def test_bars_that_add_up_merge_and_others_keep_their_length(music, barlines, uneven):
    assert list(melody(abc(music, meter="3/4")).barlines) == barlines
    assert warnings(abc(music, meter="3/4")) == ["uneven-bars"] * uneven


def test_free_metre_keeps_its_barlines():
    read = melody(abc("CDE|F|GA|", meter="none"))
    assert read.meter.is_free
    assert read.barlines == (0, 3, 4)


def test_barlines_give_a_missing_metre():
    read = melody(abc("C|D2E|F2G|A3|", meter=""))
    assert (read.meter.bar_length, read.start, read.meters[0].guessed) == (3, 2, True)


def test_music_with_neither_metre_nor_barlines_is_free():
    assert warnings(abc("CDEFG" * 4, meter="")) == ["meter-free"]


def test_an_additive_metre_keeps_its_grouping():
    read = melody(abc("C3/2D|", meter="(3+2)/8"))
    assert (changes(read.meters), read.meter.grouping) == ([(0, "5/8")], (3, 2))
