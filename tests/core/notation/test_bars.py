from fractions import Fraction

import pytest

from doinu.core.music.key import Key
from doinu.core.music.meter import FREE_METER, Meter
from doinu.core.music.timeline import Change, constant
from doinu.core.notation.bars import Notation
from doinu.core.notation.beams import Beam
from doinu.core.notation.written import Clef
from tests.random_melodies import ODD, USUAL, random_melody
from tests.tunes import tune


def rhythm(text, meter, start=0):
    """As in LilyPond: 4 is a quarter note, ~ a tie, [ ] a beam and 3( ) a triplet."""
    pitched = " ".join(t if t.startswith("r") else f"C5:{t}" for t in text.split())
    bars = Notation(tune(pitched, meters=constant(meter), start=Fraction(start)))
    return " | ".join(" ".join(map(symbol, bar.notes)) for bar in bars)


def symbol(note):
    figure, tuplet, beam = note.figure, note.figure.tuplet, note.beams[:1]
    text = "R" if figure.fills_bar else f"{'' if note.pitch else 'r'}{4 / figure.value.base}"
    text += "." * figure.value.dots + "~" * note.tied_on
    text = "[" * (beam == (Beam.BEGIN,)) + text + "]" * (beam == (Beam.END,))
    if tuplet:
        text = f"{tuplet.actual}(" * tuplet.starts + text + ")" * tuplet.stops
    return text


def written_notes(melody):
    return [note for bar in Notation(melody) for note in bar.notes]


@pytest.mark.parametrize(
    ("meter", "durations", "written"),
    [
        (Meter(), "3 2 3", "2. 4~ | 4 2."),
        (Meter(), "1 2 1", "4 2 4"),
        (Meter(), "1/2 1 1/2 2", "8 4 8 2"),
        (Meter(), "3/2 1 3/2", "4. 8~ 8 4."),
        (Meter(), "5/2 3/2", "2~ 8 4."),
        (Meter(), "1/2 " * 8, "[8 8 8 8] [8 8 8 8]"),
        (Meter(), "1 r:3 r:4", "4 r4 r2 | R"),
        (Meter(), "1/3 1/3 1/3 1 2/3 2/3 2/3", "3([8 8 8]) 4 3(4 4 4)"),
        (Meter(2, 4), "4/3 1/3 1/3", "4~ 3([8 8 8])"),
        (Meter(2, 4), "1/5 1/5 1/5 1/5 1/5 2/3 1/3", "5([16 16 16 16 16]) 3(4 8)"),
        (Meter(3, 4), "1/2 " * 6, "[8 8] [8 8] [8 8]"),
        (Meter(6, 8), "1/2 " * 6, "[8 8 8] [8 8 8]"),
        (Meter(6, 8), "1 1 1 2 1", "4 8~ 8 4 | 4.~ 8 4"),
        (Meter(9, 8), "9/2", "2.~ 4."),
        (Meter(3, 8), "1/2 1/2 1/2", "[8 8 8]"),
        (Meter(5, 8), "1/2 3/4 1/4 3/4 1/4", "8 [8. 16] [8. 16]"),
        (Meter(5, 8), "5/2 1/2 2 1 3/2", "4.~ 4 | 8 2 | 4 4."),
        (Meter(5, 8, (3, 2)), "1/2 " * 5, "[8 8 8] [8 8]"),
        (FREE_METER, "3/2 2 5", "4. 2 1~ 4"),
    ],
)
def test_rhythm_shows_the_beat(meter, durations, written):
    assert rhythm(durations, meter) == written


def test_an_upbeat_is_bar_zero_and_is_beamed_from_the_barline():
    assert rhythm("1/2 1/2 1/2 3", Meter(3, 4), start="3/2") == "8 [8 8] | 2."
    assert [bar.number for bar in Notation(tune("C4 D4:4", start=Fraction(3)))] == [0, 1]


def test_the_halves_of_a_divided_bar_share_a_number_and_keep_their_beats():
    meters = tuple(Change(Fraction(time), Meter(6, 8)) for time in (0, 1, 3))
    bars = list(Notation(tune("C4:1 D4:1/2 E4 F4 G4 A4:3", meters=meters)))
    assert [bar.number for bar in bars] == [1, 1, 2]
    assert " ".join(map(symbol, bars[1].notes)) == "8 [8 8 8]"


@pytest.mark.parametrize("seed", range(60))
def test_any_durations_are_written_exactly(seed):
    melody = random_melody(seed, USUAL + ODD)
    totals, open_tuplets = [0] * len(melody.events), 0
    for note in written_notes(melody):
        totals[note.place] += note.figure.duration
        if tuplet := note.figure.tuplet:
            assert note.figure.apparent_duration == note.figure.duration
            open_tuplets += tuplet.starts - tuplet.stops
            assert open_tuplets in (0, 1)
    assert totals == [event.duration for event in melody.events]
    assert open_tuplets == 0


@pytest.mark.parametrize(
    ("text", "fields", "shown"),
    [
        ("F#4 F#4 F#5 F4 | F#4 F4", {}, [1, 0, 1, 1, 1, 1]),
        ("F#4 F4 F4 F#4 | F#4", {"keys": constant(Key(1))}, [0, 1, 0, 1, 0]),
        ("C4:3 F#4:2 F#4:1", {}, [0, 1, 0, 1]),
        ("C4:3 F#4:2 F4:1", {}, [0, 1, 0, 1]),
        ("F#4 F#4 G4 F#4", {"meters": constant(FREE_METER)}, [1, 0, 0, 1]),
    ],
)
def test_accidentals_are_shown_where_a_reader_needs_them(text, fields, shown):
    assert [note.shows_accidental for note in written_notes(tune(text, **fields))] == shown


@pytest.mark.parametrize(
    ("text", "clef"),
    [("G3 C4 E4 G4", Clef.TREBLE), ("D3 G3 B3 E4", Clef.TENOR), ("F2 A2 C3 G3", Clef.BASS)],
)
def test_the_clef_suits_the_range(text, clef):
    assert Notation(tune(text)).clef is clef
