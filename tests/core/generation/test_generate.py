from dataclasses import asdict, replace
from fractions import Fraction

import pytest

from benchmarks.checker import faults
from doinu.cli.notes import as_json
from doinu.core.analysis.analyse import analyse
from doinu.core.analysis.settings import AnalysisSettings
from doinu.core.analysis.structure import Structure
from doinu.core.formats.reading import read_melody
from doinu.core.generation.generate import generate
from doinu.core.generation.settings import GenerationSettings, Method, Vary
from doinu.core.generation.variation import Variation
from doinu.core.messages import DoinuError
from doinu.core.music.extraction import Reading
from doinu.core.music.key import Key, Mode
from doinu.core.music.timeline import Change, constant
from doinu.gui.wording import word
from doinu.resources import RESOURCES
from tests.tunes import tune

EXAMPLES = sorted((RESOURCES / "examples").glob("*.musicxml"))
SONG = tune(
    "G4:1 A4:1/2 B4 C5:1 D5 | B4:3/2 A4:1/2 G4:1, r | G4:1 A4:1/2 B4 C5:1 D5 | E5 F#4 G4:2",
    keys=constant(Key(1)),
)


def batch(template, structure=None, count=3, seed=1, **settings):
    structure = analyse(template) if structure is None else structure
    settings = GenerationSettings(**settings)
    results = list(generate(template, structure, settings, count=count, seed=seed))
    melodies = [each.melody for each in results if isinstance(each, Variation)]
    return melodies, [each for each in results if not isinstance(each, Variation)]


def broken(template, structure, variation, vary):
    before, after = (as_json(Reading(each, ())) for each in (template, variation))
    return faults(before, asdict(structure), after, vary)


@pytest.mark.parametrize("method", Method)
@pytest.mark.parametrize("vary", Vary)
@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_variations_keep_every_relation_the_rests_and_the_words(path, vary, method):
    template = read_melody(path).melody
    structure = analyse(template)
    melodies, _ = batch(template, structure, count=2, vary=vary, method=method)
    assert [broken(template, structure, each, vary) for each in melodies] == [[], []]


@pytest.mark.parametrize("method", Method)
@pytest.mark.parametrize("viewpoint", ["int", "intpc", "5pc", "3pc+d3pc"])
def test_looser_and_linked_relations_are_kept(viewpoint, method):
    template = read_melody(EXAMPLES[-1]).melody
    structure = analyse(template, AnalysisSettings(5, 40, (viewpoint, "dur")))
    assert structure.melodic
    melodies, _ = batch(template, structure, count=2, vary=Vary.BOTH, method=method)
    assert [broken(template, structure, each, "both") for each in melodies] == [[], []]


def test_the_checker_notices_a_broken_relation():
    structure = analyse(SONG)
    wrong = replace(
        SONG, events=(replace(SONG.events[0], pitch=SONG.events[1].pitch), *SONG.events[1:])
    )
    assert broken(SONG, structure, wrong, "melody") == ["pattern A"]


@pytest.mark.parametrize("method", Method)
def test_a_seed_gives_the_same_distinct_variations_whatever_the_count(method):
    six, _ = batch(SONG, count=6, method=method)
    assert len({each.pitches for each in six} - {SONG.pitches}) == 6
    assert batch(SONG, count=2, method=method)[0] == six[:2]
    assert batch(SONG, count=2, seed=2, method=method)[0] != six[:2]


@pytest.mark.parametrize("method", Method)
def test_edited_vocabularies_are_kept(method):
    pitches, durations = frozenset({62, 67, 69, 71}), frozenset(map(Fraction, ("1/2", "1", "2")))
    melodies, _ = batch(SONG, vary=Vary.BOTH, pitches=pitches, durations=durations, method=method)
    assert len(melodies) == 3
    assert all(set(m.pitches) <= pitches and set(m.durations) <= durations for m in melodies)


def test_passes_of_a_repeat_stay_equal_without_any_pattern(tmp_path):
    path = tmp_path / "repeat.abc"
    path.write_text("X:1\nM:2/4\nL:1/8\nK:C\n|: C2 DE | F3 G |1 A2 G2 :|2 ED C2 |]\n")
    for melody in batch(read_melody(path).melody, Structure(), vary=Vary.BOTH)[0]:
        assert melody.pitches[:5] == melody.pitches[7:12]
        assert melody.durations[:5] == melody.durations[7:12]
        assert melody.onsets[7] == 6


def test_notes_are_spelled_in_their_key():
    template = tune("Eb4 F4 Gb4 Bb4 Cb5 Bb4 D4 Eb4", keys=constant(Key(-3, Mode.MINOR)))
    names = {str(note.pitch) for each in batch(template, count=8)[0] for note in each.notes}
    assert names <= {"D4", "Eb4", "F4", "Gb4", "Ab4", "Bb4", "Cb5"}


def test_each_passage_keeps_to_its_own_key():
    keys = (Change(Fraction(0), Key(0)), Change(Fraction(4), Key(4)))
    for melody in batch(tune("C4 E4 G4 C5 E4 G#4 B4 E4", keys=keys), count=8)[0]:
        assert {pitch % 12 for pitch in melody.pitches[:4]} <= Key(0).pitch_classes
        assert {pitch % 12 for pitch in melody.pitches[4:]} <= Key(4).pitch_classes


def test_fewer_variations_than_asked_for_come_with_the_reason():
    melodies, notices = batch(tune("C4:1 D4:2 E4:1"), count=8, vary=Vary.RHYTHM)
    assert {each.durations for each in melodies} == {(2, 1, 1), (1, 1, 2)}
    assert "only 2 of the 8" in word(notices[0])


def test_both_varies_whichever_can_vary():
    melodies, notices = batch(tune("C4 D4 E4 G4"), vary=Vary.BOTH)
    assert len(melodies) == 3
    assert [notice.code for notice in notices] == ["rhythm-kept"]


@pytest.mark.parametrize(
    ("template", "settings", "cause"),
    [
        (SONG, {"pitches": frozenset()}, "No pitch is allowed"),
        (SONG, {"vary": Vary.RHYTHM, "durations": frozenset({Fraction(4)})}, "bar"),
        (tune("C4 C4 C4"), {}, "one pitch"),
        (tune("C4 D4 E4"), {"vary": Vary.RHYTHM}, "one duration"),
        (tune("C4:1, D4:2"), {"vary": Vary.RHYTHM}, "no rhythm but the template's"),
    ],
)
def test_impossible_settings_name_the_conflict(template, settings, cause):
    with pytest.raises(DoinuError) as refusal:
        batch(template, **settings)
    assert cause in word(refusal.value.message)
