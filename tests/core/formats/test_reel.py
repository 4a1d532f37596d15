"""A reel with repeats, endings, grace notes and chord symbols, out in every notation format."""

import shutil

import pytest
from music21 import converter

from doinu.core.analysis.analyse import analyse
from doinu.core.analysis.settings import AnalysisSettings
from doinu.core.formats.writing import as_bytes, write_melody
from doinu.core.generation.generate import generate
from doinu.core.generation.settings import GenerationSettings
from doinu.core.notation.folding import folded
from tests import other_readers, written
from tests.round_trips import NOTATION_SUFFIXES, differences
from tests.shared_data import require

REEL = """\
%abc-2.1
X:1
T:The Ferry at Pasaia
M:2/2
L:1/8
Q:1/2=104
K:Edor
|: B,D | "Em"E2 {/A}GE BEGE | (3"D"FED AD BDAF | "Em"E2 {AB}GE B2 ^AB | "Bm"d=cBA "D/F#"F2 ED |
"Em"EFGA B2 ef | "G"g2 fe "D"dBA(F |1 "C"G)ABG "D7"AFDF | "Em"E6 :|2 "C"GABG "D7"AGFD | "Em"E6 ||
|: Bd | "Em"e2 {/a}ge "A"c2 e2- | e2 dB "D"AFDF | "Em"e2 ge "Bm7"fdBd |1 "Em"e6 :|2 "Em"E6 |]
"""


@pytest.fixture(scope="module")
def reel():
    return written.melody(REEL)


def bars_and_form(content):
    piece = written.piece(content)
    return [bar.length for bar in piece.bars], piece.form


@pytest.mark.parametrize("suffix", NOTATION_SUFFIXES)
def test_it_keeps_its_written_bars_and_all_their_signs(reel, suffix):
    assert bars_and_form(as_bytes(reel, suffix)) == bars_and_form(REEL)
    assert differences(reel, suffix) == {}


def test_its_abc_comes_out_as_it_went_in(reel):
    assert as_bytes(reel, ".abc").decode() == REEL


def test_music21_reads_its_musicxml(reel):
    part = converter.parseData(as_bytes(reel, ".musicxml")).parts[0]
    assert len(part["Measure"]) == 17
    assert [bracket.number for bracket in part["RepeatBracket"]] == ["1", "2", "1", "2"]
    assert [chord.figure for chord in part["ChordSymbol"]][:5] == ["Em", "D", "Em", "Bm", "D/F#"]
    assert [note.step for note in part["Note"] if note.duration.isGrace] == list("AABA")
    notes = [note for note in part.expandRepeats()["Note"] if not note.duration.isGrace]
    struck = [note.pitch.midi for note in notes if not note.tie or note.tie.type == "start"]
    assert struck == list(reel.pitches)


def test_abc2midi_plays_its_abc(reel, tmp_path):
    require(shutil.which("abc2midi"), "needs abc2midi")
    write_melody(reel, tmp_path / "reel.abc")
    midi, errors = other_readers.by_abc2midi(tmp_path / "reel.abc")
    assert not errors
    assert other_readers.sounds_like(midi, reel)


def test_verovio_draws_its_mei_and_plays_the_written_notes(reel, tmp_path):
    write_melody(reel, tmp_path / "reel.mei")
    midi, warnings = other_readers.by_verovio(tmp_path / "reel.mei")
    assert not warnings
    with_graces = [
        pitch.midi
        for note in folded(reel)[0].notes
        for pitch in (*(grace.pitch for grace in note.marks.graces), note.pitch)
    ]
    assert [pitch for _, pitch in other_readers.struck(midi)] == with_graces


def test_a_variation_keeps_the_repeats(reel):
    structure = analyse(reel, AnalysisSettings())
    (variation,) = generate(reel, structure, GenerationSettings(), count=1, seed=1)
    assert variation.melody.pitches != reel.pitches
    for suffix in NOTATION_SUFFIXES:
        assert bars_and_form(as_bytes(variation.melody, suffix)) == bars_and_form(REEL)


@pytest.mark.parametrize("suffix", NOTATION_SUFFIXES)
def test_a_strain_without_a_repeat_keeps_its_upbeat(suffix):
    source = written.abc("G | C4 | D3 || A | E4 | F3 |]")
    assert bars_and_form(as_bytes(written.melody(source), suffix)) == bars_and_form(source)
