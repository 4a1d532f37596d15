from fractions import Fraction

from doinu.core.analysis.structure import Pattern, Structure
from doinu.core.editing import notes, pitches
from doinu.core.editing.carrying import carried
from tests.tunes import tune
from tests.written import events, names

SEQUENCE = tune("C4 D4 E4 C4 | D4 E4 F4 D4 | G4 A4 B4 G4")


def structure(viewpoint, *starts):
    pattern = Pattern("A", viewpoint, 10, tuple((start, start + 4) for start in starts))
    return Structure((), (pattern,)) if viewpoint == "dur" else Structure((pattern,))


def test_a_pitch_moves_by_its_interval_in_a_transposed_occurrence_and_by_steps_in_a_contour():
    edit = pitches.moved_by_steps(SEQUENCE, [2], 1)
    exact = carried(SEQUENCE, edit, structure("int", 0, 8))
    assert names(exact.melody) == "C4 D4 F4 C4 D4 E4 F4 D4 G4 A4 C5 G4"
    assert exact.focus == (2,)
    loose = carried(SEQUENCE, edit, structure("5pc", 0, 4))
    assert names(loose.melody) == "C4 D4 F4 C4 D4 E4 G4 D4 G4 A4 B4 G4"


def test_a_rhythmic_pattern_carries_durations_and_no_pitches():
    rhythm = structure("dur", 0, 4)
    edit = pitches.moved_by_steps(SEQUENCE, [2], 1)
    assert carried(SEQUENCE, edit, rhythm).melody == edit.melody
    dotted = carried(SEQUENCE, notes.dotted(SEQUENCE, [4]), rhythm).melody
    assert dotted.durations[:2] == dotted.durations[4:6] == (1.5, 0.5)
    assert dotted.pitches == SEQUENCE.pitches


def test_a_new_note_comes_at_the_level_of_each_occurrence_and_a_deleted_one_goes_from_each():
    transposed = structure("int", 0, 8)
    edit = notes.entered(SEQUENCE, Fraction(1), SEQUENCE.notes[2].pitch, Fraction(1), insert=True)
    longer = carried(SEQUENCE, edit, transposed).melody
    assert names(longer) == "C4 E4 D4 E4 C4 D4 E4 F4 D4 G4 B4 A4 B4 G4"
    gaps = carried(SEQUENCE, notes.as_rests(SEQUENCE, [9]), transposed).melody
    assert events(gaps).split()[1::8] == ["r:1", "r:1"]


def test_the_rest_that_a_carried_rhythm_leaves_is_filled_in_every_occurrence():
    both = Structure(structure("int", 0, 8).melodic, structure("dur", 0, 4, 8).rhythmic)
    half = Fraction(1, 2)
    short = carried(SEQUENCE, notes.with_duration(SEQUENCE, [1], half), both).melody
    edit = notes.entered(short, 1 + half, SEQUENCE.notes[2].pitch, half)
    filled = carried(short, edit, both).melody
    assert names(filled) == "C4 D4 E4 E4 C4 D4 E4 F4 F4 D4 G4 A4 B4 B4 G4"
