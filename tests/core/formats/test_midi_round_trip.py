from fractions import Fraction

import pytest

from doinu.core.formats.reading import read_melody
from doinu.core.formats.writing import as_bytes, write_melody
from doinu.core.music.meter import FREE_METER, Meter
from doinu.core.music.timeline import Change, constant
from tests import written
from tests.tunes import tune

SHORT_FIRST_BAR = (Change(Fraction(0), Meter(2, 4)), Change(Fraction(2), Meter(3, 4)))


@pytest.mark.parametrize(
    "melody",
    [
        tune("C4 D4 E4:3 F4:1 G4:2", meters=SHORT_FIRST_BAR),
        tune("C4 D4:2 E4:1 F4:2 G4:1 A4:3", meters=constant(FREE_METER)),
        tune("C4 " + "D4:3 E4 F4 G4 " * 3, meters=constant(Meter(3, 4))),
    ],
    ids=["a short first bar", "free metre", "notes held over every barline"],
)
def test_our_own_midi_keeps_its_clock(melody, tmp_path):
    write_melody(melody, tmp_path / "tune.mid")
    read = read_melody(tmp_path / "tune.mid").melody
    assert (read.onsets, read.meter) == (melody.onsets, melody.meter)


@pytest.mark.parametrize(
    "music",
    [
        "(11:8:11C/8D/8C/8D/8C/8D/8C/8D/8C/8D/8E/8 C3 |]",
        "C4/45 D4/45 z4/45 E11/15 F z2 |]",
        "C/7 D6/7 E/11 z/11 F9/11 G/13 A12/13 B |]",
    ],
    ids=["eleven in a beat", "nested tuplets", "lengths that no tuplet names"],
)
def test_our_own_midi_keeps_rare_tuplets_and_their_words(music):
    melody = written.melody(written.abc(f"{music}\nw: bat bi hi-ru"))
    read = written.melody(as_bytes(melody, ".mid"))
    assert written.events(read) == written.events(melody)
    assert [note.syllable for note in read.notes] == [note.syllable for note in melody.notes]


def test_more_tuplets_than_ticks_can_hold_come_back_exactly():
    melody = tune("C4:1/7 D4:6/7 E4:1/11 r:1/11 F4:9/11 G4:1/13 A4:12/13 B4:1")
    assert written.events(written.melody(as_bytes(melody, ".mid"))) == written.events(melody)
