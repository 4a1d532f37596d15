import pytest

from doinu.core.formats.writing import as_bytes
from tests import written
from tests.any_melodies import any_melody
from tests.round_trips import NOTATION_SUFFIXES, differences
from tests.tunes import tune

# `python -m benchmarks.writing` tries many more.
SEEDS = {
    ".musicxml": range(30),
    ".mxl": range(30, 35),
    ".abc": range(35, 60),
    ".mei": range(60, 90),
    ".mid": range(90, 110),
}


@pytest.mark.parametrize("suffix", SEEDS)
def test_any_melody_comes_back_whole(suffix):
    for seed in SEEDS[suffix]:
        assert differences(any_melody(seed, rare=suffix != ".mid"), suffix) == {}, seed


@pytest.mark.parametrize("suffix", [*NOTATION_SUFFIXES, ".mid"])
def test_a_melody_of_rests_is_written_and_is_read_as_having_no_notes(suffix):
    assert written.refusal(as_bytes(tune("r:4 r:3"), suffix)) == "no-notes"
