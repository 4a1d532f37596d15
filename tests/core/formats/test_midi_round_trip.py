from fractions import Fraction

import pytest

from doinu.core.formats.reading import read_melody
from doinu.core.formats.writing import write_melody
from doinu.core.music.meter import FREE_METER, Meter
from doinu.core.music.timeline import Change, constant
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
