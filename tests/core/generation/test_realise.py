from dataclasses import replace
from fractions import Fraction

from doinu.core.generation.realise import realise
from doinu.core.music.note import ChordSymbol, Grace, Marks, Ornament
from doinu.core.music.pitch import Pitch
from tests.tunes import tune


def marked(text, place, marks):
    melody = tune(text)
    events = list(melody.events)
    events[place] = replace(events[place], marks=marks)
    return replace(melody, events=tuple(events))


def test_a_grace_note_goes_with_its_pitch_and_a_trill_with_its_time():
    marks = Marks((Grace(Pitch(62, 2)),), (Ornament.TRILL,), fermata=True)
    template = marked("C4:2 E4:1 G4", 0, marks)
    other_pitch = realise(template, (64, 64, 67), template.durations)
    assert other_pitch.notes[0].marks == replace(marks, graces=())
    shorter = realise(template, template.pitches, template.durations[::-1])
    assert shorter.notes[0].marks == Marks(fermata=True)


def test_a_chord_symbol_stays_only_over_notes_that_fit_it():
    template = marked("C4 E4 G4 D4", 0, Marks(chords=(ChordSymbol(0),)))
    assert realise(template, (67, 65, 64, 62), template.durations).notes[0].marks.chords
    assert not realise(template, (62, 65, 69, 67), template.durations).notes[0].marks.chords


def test_a_chord_symbol_keeps_its_time_when_the_rhythm_changes():
    template = marked("C4:1 E4:1 G4:2", 1, Marks(chords=(ChordSymbol(0),)))
    varied = realise(template, template.pitches, template.durations[::-1])
    assert varied.notes[0].marks.chords == (ChordSymbol(0, offset=Fraction(1)),)
    assert not varied.notes[1].marks.chords
