from dataclasses import replace

import pytest

from benchmarks.overlay import WIDTHS, check
from doinu.core.analysis.analyse import analyse
from doinu.core.analysis.structure import Pattern, Structure
from doinu.core.formats.reading import read_melody
from doinu.core.styles.corpora import corpus_folder
from doinu.gui.score import bands
from tests.tunes import tune

pytestmark = pytest.mark.usefixtures("qapp")

# Every fifth note is tied over a barline, and so over every line break.
TIED = tune("r:1 " + "C5:1/2 A3 E5 r G5:2 " * 60)


def nested(label, viewpoint, start, stop, levels):
    children = (nested(f"{label}.1", viewpoint, start, stop - 8, levels - 1),) if levels > 1 else ()
    return Pattern(label, viewpoint, 12.0, ((start, stop),), children)


DEEP = Structure((nested("A", "int", 4, 200, 5),), (nested("R1", "dur", 3, 60, 5),))


@pytest.mark.parametrize("width", WIDTHS)
@pytest.mark.parametrize(
    "name", ["bach/bwv11.6.mxl", "essenFolksong/irl.abc", "ryansMammoth/LockersHornpipe.abc"]
)
def test_real_tunes_have_a_faultless_overlay(name, width):
    melody = read_melody(corpus_folder() / name).melody
    drawn, faults = check(melody, analyse(melody), width)
    assert drawn > 0
    assert faults == []


def test_five_levels_follow_ties_across_lines():
    assert check(TIED, DEEP, 700)[1] == []


def test_bands_carry_on_through_the_parts_of_a_long_melody():
    longer = tune("r:1 " + "C5:1/2 A3 E5 r G5:2 " * 100)
    structure = replace(DEEP, melodic=(nested("A", "int", 4, 390, 2),))
    assert check(longer, structure, 1300)[1] == []


@pytest.mark.parametrize(
    ("name", "value", "fault"),
    [
        ("_CLEARANCE", -1.0, "a band covers notes, words or marks"),
        ("_OVERHANG", -1.0, "a band misses one of its notes"),
        ("_INSET", -0.5, "a band is outside its parent"),
    ],
)
def test_the_check_notices_a_wrong_layout(monkeypatch, name, value, fault):
    monkeypatch.setattr(bands, name, value)
    assert fault in check(TIED, DEEP, 1300)[1]
