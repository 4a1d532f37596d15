from fractions import Fraction

import pytest

from doinu.core.editing import clips, notes, pitches, signatures, text
from doinu.core.messages import DoinuError
from doinu.core.music.key import Key, Mode
from doinu.core.music.meter import Meter
from doinu.core.music.note import Syllable
from doinu.core.notation.folding import folded
from tests import written
from tests.tunes import tune
from tests.written import abc, changes, events, names, words

HALF, ONE, TWO = Fraction(1, 2), Fraction(1), Fraction(2)


def typed(melody, keys, time=None):
    """`keys` as "C:1 r:1/2"."""
    time = melody.start if time is None else Fraction(time)
    for letter, length in (key.split(":") for key in keys.split()):
        pitch = None if letter == "r" else pitches.nearest_pitch(melody, time, letter)
        edit = notes.entered(melody, time, pitch, Fraction(length))
        melody = edit.melody
        time += next(event.duration for event in melody.events if event.id in edit.focus)
    return melody


def refusal(edit, *arguments):
    with pytest.raises(DoinuError) as raised:
        edit(*arguments)
    return raised.value.message.code


def test_letters_fill_an_empty_score_in_its_key_and_add_bars():
    empty = signatures.empty_melody(Key(1), Meter(3, 4), 90, ONE, 1, "")
    melody = typed(empty, "G:1 F:2 B:1/2 r:1/2 C:1")
    assert events(melody) == "G4:1 F#4:2 B4:1/2 r:1/2 C5:1 r:2"
    assert melody.start == 2


def test_an_accidental_holds_for_its_bar_only():
    melody = typed(tune("F#4 r:3"), "F:1 r:2 F:1", time=1)
    assert names(melody) == "F#4 F#4 F4"


def test_a_shorter_note_leaves_a_rest_and_a_longer_one_takes_from_the_next():
    melody = tune("C4 D4 E4 F4")
    assert events(notes.with_duration(melody, [1], HALF).melody) == "C4:1 D4:1/2 r:1/2 E4:1 F4:1"
    dotted = notes.dotted(melody, [1]).melody
    assert events(dotted) == "C4:1 D4:3/2 E4:1/2 F4:1"
    assert [note.id for note in dotted.notes] == [0, 1, 2, 3]
    assert events(notes.dotted(dotted, [1]).melody) == "C4:1 D4:1 r:1/2 E4:1/2 F4:1"


def test_values_entered_in_a_triplet_are_shortened_until_it_is_full():
    triplet = notes.as_triplet(tune("C5 r:3"), 0).melody
    melody = typed(triplet, "D:1/2 E:1/2 F:1/2", time="1/3")
    assert events(melody) == "C5:1/3 D5:1/3 E5:1/3 F5:1/2 r:5/2"
    assert refusal(notes.as_triplet, triplet, 0) == "cannot-make-triplet"
    assert refusal(notes.dotted, melody, [note.id for note in melody.notes]) == "across-tuplet"


def test_a_tie_joins_equal_notes_and_a_second_press_parts_them_again():
    joined = notes.tied(tune("C4:3 D4:1 | D4:2 E4"), [1]).melody
    assert events(joined) == "C4:3 D4:3 E4:2"
    assert events(notes.tied(joined, [1]).melody) == "C4:3 D4:1 D4:2 E4:2"
    assert refusal(notes.tied, joined, [0]) == "nothing-to-tie"


def test_inserting_and_removing_keep_the_next_metre_on_its_barline():
    melody = written.melody(abc("C D E F|[M:3/4]G A B|"))
    longer = notes.entered(melody, ONE, melody.notes[-1].pitch, ONE, insert=True)
    assert events(longer.melody) == "C4:1 B4:1 D4:1 E4:1 F4:1 r:3 G4:1 A4:1 B4:1"
    assert changes(longer.melody.meters) == [(0, "4/4"), (8, "3/4")]
    back = notes.removed(longer.melody, longer.focus).melody
    assert (events(back), back.meters) == (events(melody), melody.meters)
    assert events(notes.removed(melody, [1]).melody) == "C4:1 E4:1 F4:1 r:1 G4:1 A4:1 B4:1"


def test_removing_everything_leaves_a_bar_to_write_in():
    assert events(notes.removed(tune("C4 D4 E4 F4 G4"), range(5)).melody) == "r:4"


def test_part_of_a_triplet_becomes_a_rest_when_removed():
    melody = notes.removed(tune("C4:1/3 D4 E4 F4:1 G4:2"), [2, 3]).melody
    assert events(melody) == "C4:1/3 D4:1/3 r:1/3 G4:2 r:1"


def test_an_edit_is_made_in_every_pass_and_each_keeps_its_verse():
    melody = written.melody(abc("|:C D E F|[1 G4:|[2 c4|]\nw:a b c d\nw:e f g h"))
    second_d = melody.notes[6].id
    melody = pitches.moved_by_steps(melody, [second_d], 2).melody
    melody = notes.dotted(melody, [second_d]).melody
    edit = notes.entered(melody, Fraction(8), melody.notes[4].pitch, ONE, insert=True)
    first_pass = "G4:1 C4:1 F4:3/2 E4:1/2 F4:1 r:3"
    assert events(edit.melody) == f"{first_pass} G4:4 {first_pass} C5:4"
    assert edit.focus == (edit.melody.notes[6].id,)
    assert words(edit.melody) == "a b c d e f g h"
    assert len(folded(edit.melody)[1]) == len(melody.form.signs)
    alone = pitches.moved_by_steps(signatures.without_repeats(melody).melody, [second_d], 1).melody
    assert (alone.pitches[1], alone.pitches[6]) == (65, 67)


def test_words_chords_and_phrase_ends_outlast_the_notes_that_replace_theirs():
    melody = written.melody(abc('"C"C D "G"!breath!E F|G4|\nw:bat bi hi-ru'))
    changed = typed(melody, "A:2 B:1/2")
    assert words(changed) == "bat hi-ru"
    assert [len(note.marks.chords) for note in changed.notes] == [1, 1, 0, 0]
    assert changed.phrases == ((0, 2), (2, 4))
    silent = notes.as_rests(melody, [2]).melody
    assert silent.phrases == ((0, 2), (2, 4))
    assert silent.events[2].marks.chords


def test_semitones_are_spelled_by_their_direction_and_stay_in_range():
    melody = tune("D4 E4")
    assert names(pitches.moved_by_semitones(melody, [0, 1], 1).melody) == "D#4 F4"
    assert names(pitches.moved_by_semitones(melody, [0, 1], -1).melody) == "Db4 Eb4"
    assert names(pitches.respelled(tune("Eb4"), [0]).melody) == "D#4"
    assert refusal(pitches.moved_by_semitones, tune("C9"), [0], 12) == "edit-out-of-range"


def test_a_clip_overwrites_or_is_inserted():
    melody = tune("C4:1/2 D4 E4:1 F4 G4")
    clip = clips.copied(melody, [0, 1])
    edit = clips.pasted(melody, TWO, clip)
    assert events(edit.melody) == "C4:1/2 D4:1/2 E4:1 C4:1/2 D4:1/2 G4:1"
    assert len(edit.focus) == 2
    assert names(clips.pasted(melody, TWO, clip, insert=True).melody) == "C4 D4 E4 C4 D4 F4 G4"


def test_a_new_metre_or_upbeat_bars_the_same_notes_anew():
    melody = tune("G4 C5 D5 E5 F5 G5 A5", start=Fraction(3))
    waltz = signatures.with_meter(melody, Meter(3, 4)).melody
    assert (waltz.start, waltz.barlines, events(waltz)) == (2, (0, 3, 6), events(melody))
    assert signatures.upbeat_of(signatures.with_upbeat(waltz, TWO).melody) == 2
    assert refusal(signatures.with_upbeat, waltz, Fraction(3)) == "upbeat-too-long"


def test_a_key_holds_from_its_bar_in_every_pass_and_is_no_longer_a_guess():
    melody = written.melody(abc("|:C4|^A4:|", key="none"))
    changed = signatures.with_key(melody, Key(2, Mode.MINOR), Fraction(5)).melody
    assert [str(change.value) for change in changed.keys[1::2]] == ["D minor"] * 2
    assert [change.time for change in changed.keys] == [0, 4, 8, 12]
    assert names(changed) == "C4 Bb4 C4 Bb4"
    assert melody.keys[0].guessed
    assert not signatures.with_key(melody, melody.key).melody.keys[0].guessed


def test_typed_text_is_one_clean_line():
    melody = text.with_syllable(tune("C4 r"), 0, 1, Syllable(" n\u0303a\x00\n")).melody
    assert melody.notes[0].lyrics == (None, Syllable("ña"))
    assert text.with_syllable(melody, 0, 1, None).melody.notes[0].lyrics == ()
    assert refusal(text.with_syllable, melody, 1, 0, Syllable("a")) == "words-on-rest"


def test_a_phrase_end_can_be_marked_on_the_note_that_was_just_written():
    melody = typed(signatures.empty_melody(Key(), Meter(), 90, 0, 2, ""), "C:1 D:1 E:2")
    marked = text.with_phrase_end_toggled(melody, [melody.notes[-1].id]).melody
    assert typed(marked, "F:1 G:1", 4).phrases == ((0, 3), (3, 5))
