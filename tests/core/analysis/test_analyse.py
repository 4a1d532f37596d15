import random
from dataclasses import replace
from fractions import Fraction

import pytest

from doinu.core.analysis import runs
from doinu.core.analysis.analyse import _patterns, analyse
from doinu.core.analysis.covering import _first_repeats
from doinu.core.analysis.room import Room
from doinu.core.analysis.settings import AnalysisSettings
from doinu.core.analysis.structure import Structure, walk
from doinu.core.music.edits import transposed
from doinu.core.music.melody import Melody
from doinu.core.music.note import Note
from doinu.core.music.pitch import Pitch
from tests.tunes import tune

FIGURE = "C4 G4 E4 A4 F4 B4 D4 C5 "
ENDING = "A4 F4 D4 G4 B3 E4 C4 "
FIRST_PART = "C4 D4 E4 E4 G4 C5 B4 G4 " + ENDING
SECOND_PART = "E5 D5 C5 D5 D5 B4 C5 A4 " + ENDING


def tree(patterns):
    return [(p.label, p.viewpoint, list(p.occurrences)) for p, _ in walk(patterns)]


def crotchets(pitches):
    return Melody(tuple(Note(i, Fraction(1), Pitch(midi, 0)) for i, midi in enumerate(pitches)))


def test_two_parts_share_their_ending():
    # The lone notes keep the parts from joining into longer repeats.
    melody = tune(f"{FIRST_PART} C4 {FIRST_PART} F5 {SECOND_PART} G3 {SECOND_PART}")
    structure = analyse(melody)
    assert tree(structure.melodic) == [
        ("A", "pitch", [(0, 15), (16, 31)]),
        ("A.1", "pitch", [(8, 15), (24, 31)]),
        ("B", "pitch", [(32, 47), (48, 63)]),
        ("A.1", "pitch", [(40, 47), (56, 63)]),
    ]
    assert len(structure.by_label()["A.1"].occurrences) == 4


def test_recurring_only_with_the_parent_makes_no_child():
    assert tree(analyse(tune(FIGURE * 2)).melodic) == [("A", "pitch", [(0, 8), (8, 16)])]


@pytest.mark.parametrize(
    ("answer", "relation"),
    [
        ("C4 E4 D4 G4 G4 F4 A4 D4 E4 C5 B4 G4", "pitch"),
        ("D4 F#4 E4 A4 A4 G4 B4 E4 F#4 D5 C#5 A4", "int"),
        ("C5 E4 D5 G4 G5 F4 A5 D4 E5 C4 B4 G3", "intpc"),
        ("D4 F4 E4 A4 A4 G4 C5 E4 F4 D5 C5 A4", "5pc"),
    ],
)
def test_a_pattern_takes_the_strictest_relation_that_holds(answer, relation):
    melody = tune("C4 E4 D4 G4 G4 F4 A4 D4 E4 C5 B4 G4 " + answer)
    assert tree(analyse(melody, AnalysisSettings(max_depth=1)).melodic) == [
        ("A", relation, [(0, 12), (12, 24)])
    ]


def test_a_child_is_no_stricter_than_all_its_parents_occurrences_allow():
    first = "D4 G4 E4 A4 F4 B4 D4 " * 2 + "D4 E4 F4 F4 E4 D4 G4 G4 A4 B4 C5 C4 "
    second = "D4 G4 E4 C5 F4 A4 C4 C4 A4 F4 B4 G4 C5 E4 E4 F4 G4 G4 F4 E4 B4 B4 C5 D5 E5 G4"
    settings = AnalysisSettings(viewpoints=("pitch", "5pc"))
    assert tree(analyse(tune(first + second), settings).melodic) == [
        ("A", "5pc", [(0, 26), (26, 52)]),
        ("A.1", "5pc", [(0, 7), (7, 14), (26, 33), (33, 40)]),
    ]


def test_a_link_constrains_the_durations_inside_a_passage_only():
    linked = AnalysisSettings(viewpoints=("pitch+d3pc",))
    whole = [("A", "pitch+d3pc", [(1, 9), (10, 18)])]
    assert tree(analyse(tune(f"B3:2 C4:1 {FIGURE[3:]} D5:1/2 {FIGURE}"), linked).melodic) == whole
    uneven = tune(f"B3 {FIGURE} D5 C4 G4:2 E4:1 A4:2 F4:1 B4:2 D4:1 C5:2")
    assert analyse(uneven, linked).melodic == ()


def test_a_rhythm_includes_its_inner_rests_but_not_the_one_after():
    rhythm = "C4:3/4 D4:1/4 E4:3/2 {} F4:1/3 G4 A4 B4:2 "
    rest = rhythm.format("r:1/2")
    assert tree(analyse(tune(f"{rest} r:4 {rest}")).rhythmic) == [("R1", "dur", [(0, 7), (7, 14)])]
    assert analyse(tune(rest + rhythm.format(""))).rhythmic[0].length < 7


@pytest.mark.parametrize("semitones", [-13, -5, 1, 6, 12])
def test_transposing_leaves_the_structure_unchanged(semitones):
    rng = random.Random(semitones)
    melody = crotchets(rng.choices([60, 62, 64, 67], k=120))
    structure = analyse(melody)
    assert structure.melodic
    assert analyse(transposed(melody, semitones)) == structure


def test_labels_follow_first_occurrence_past_z_and_skip_r():
    rng = random.Random(0)
    pitches = [pitch for _ in range(30) for pitch in rng.sample(range(40, 90), 10) * 2]
    patterns = analyse(crotchets(pitches), AnalysisSettings(viewpoints=("pitch",))).melodic
    labels = [*"ABCDEFGHIJKLMNOPQSTUVWXYZ", "AA", "AB", "AC", "AD", "AE"]
    assert [pattern.label for pattern in patterns] == labels
    assert [pattern.occurrences[0][0] for pattern in patterns] == list(range(0, 600, 20))


@pytest.mark.parametrize("text", ["", "r r", "C4", "C4 D4", "C4 D4 F4 E4 B4 G4 G4"])
def test_a_tune_without_repeats_has_an_empty_structure(text):
    assert analyse(tune(text)) == Structure()


def test_each_structure_has_its_own_threshold_and_viewpoints():
    melody = tune("C4:3/4 G4:1/4 E4:3/2 A4:1/2 F4:1/3 B4 D4 C5:2 " * 2)
    both = analyse(melody)
    assert both.melodic and both.rhythmic
    no_melodic, no_rhythmic = replace(both, melodic=()), replace(both, rhythmic=())
    assert analyse(melody, AnalysisSettings(melodic_threshold=200)) == no_melodic
    assert analyse(melody, AnalysisSettings(rhythmic_threshold=200)) == no_rhythmic
    assert analyse(melody, AnalysisSettings(viewpoints=("dur",))) == no_melodic
    assert analyse(melody, AnalysisSettings(viewpoints=())) == Structure()


def test_a_long_tune_played_twice_is_one_pattern():
    pitches = random.Random(0).choices(range(60, 72), k=2000)
    (pattern,) = analyse(crotchets(pitches * 2)).melodic
    assert pattern.occurrences == ((0, 2000), (2000, 4000))


def test_runs_of_equal_notes_are_not_recounted_one_length_at_a_time(monkeypatch):
    recounts, leftmost = [], Room.leftmost
    monkeypatch.setattr(Room, "leftmost", lambda *each: recounts.append(1) or leftmost(*each))
    structure = analyse(crotchets([60] * 1000 + [67] * 1000))
    assert [pattern.length for pattern in structure.melodic] == [500, 500]
    assert len(recounts) < 200


@pytest.mark.parametrize("seed", range(12))
def test_the_bound_for_runs_changes_no_result(seed, monkeypatch):
    rng = random.Random(seed)
    figures = [rng.choices([60, 62, 67], k=rng.choice([1, 1, 2, 3, 5])) for _ in range(3)]
    pitches = [p for _ in range(5) for p in rng.choice(figures) * rng.randint(1, 20)]
    melody, found = crotchets(pitches), []
    for few_starts in (1, len(pitches)):
        monkeypatch.setattr(runs, "FEW_STARTS", few_starts)
        _patterns.cache_clear()
        _first_repeats.cache_clear()
        found.append(analyse(melody))
    assert found[0] == found[1]


def test_one_repeated_note_halves_at_each_level():
    structure = analyse(crotchets([60] * 4000))
    assert [pattern.length for pattern, _ in walk(structure.melodic)] == [2000, 1000, 500]
