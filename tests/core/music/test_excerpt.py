import re

import pytest

from doinu.core.formats.writing import as_bytes
from doinu.core.music.extraction import bars_of
from doinu.core.notation.folding import folded
from tests.written import abc, changes, events, letters, melody, piece, refusal

ENDINGS = abc("C4|:D4|E4|1F4:|2G4||:A4|B4:|")
UPBEATS = abc("C|D4|E3:|F|G4|A3:|")


@pytest.mark.parametrize(
    ("tune", "bars", "sung", "written"),
    [
        (ENDINGS, (1, 7), "CDEFDEGABAB", "CDEFGAB"),
        (ENDINGS, (2, 5), "DEFDEG", "DEFG"),
        (ENDINGS, (2, 4), "DEF", "DEF"),
        (ENDINGS, (3, 7), "EGABAB", "EGAB"),
        (ENDINGS, (4, 5), "FG", "FG"),
        (ENDINGS, (5, 6), "GA", "GA"),
        (ENDINGS, (6, 99), "ABAB", "AB"),
        (UPBEATS, (1, 2), "CDECDE", "CDE"),
        (UPBEATS, (3, 4), "FGAFGA", "FGA"),
        (UPBEATS, (2, 3), "EFG", "EFG"),
        (abc("C4|D4!fine!|E4|F4!D.C.!|"), (1, 4), "CDEFCD", "CDEF"),
        (abc("C4|D4!fine!|E4|F4!D.C.!|"), (2, 4), "DEF", "DEF"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_a_range_takes_the_repeats_that_lie_inside_it(tune, bars, sung, written):
    read = melody(tune, bars=bars)
    assert (letters(read), letters(folded(read)[0])) == (sung, written)


def test_a_range_of_all_the_bars_is_the_whole_melody():
    assert melody(UPBEATS, bars=(0, 4)) == melody(UPBEATS)


def test_an_upbeat_stays_one():
    assert melody(UPBEATS, bars=(3, 4)).onsets[:2] == (3, 4)
    assert [bar.number for bar in bars_of(piece(UPBEATS))] == [0, 1, 2, 3, 3, 4]


def test_a_range_cuts_ties_and_keeps_the_signatures_in_force():
    read = melody(abc("C4|[K:D][M:2/4]DE-|EF-|F2|[K:C]G2|"), bars=(3, 3))
    assert (events(read), read.onsets) == ("E4:1 F#4:1", (0, 1))
    assert (changes(read.keys), changes(read.meters)) == ([(0, "D major")], [(0, "2/4")])


def test_a_files_own_numbers_count():
    text = as_bytes(melody(abc("C4|D4|E4|")), ".musicxml").decode()
    text = re.sub(r'(<measure number=")', r"\g<1>2", text)
    assert letters(melody(text, bars=(22, 23))) == "DE"


def test_a_range_of_a_midi_file():
    assert letters(melody(as_bytes(melody(abc("C|D4|E4|F4|")), ".mid"), bars=(2, 3))) == "EF"


@pytest.mark.parametrize(("bar", "code"), [(2, "bars-without-notes"), (4, "no-such-bars")])
def test_a_range_with_nothing_in_it_is_refused(bar, code):
    assert refusal(abc("C4|z4|E4|"), bars=(bar, bar)) == code
