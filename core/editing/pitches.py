"""Changes of pitch. Rests among the chosen events are left alone."""

from bisect import bisect_left
from collections.abc import Callable, Collection
from dataclasses import replace
from fractions import Fraction

from ..messages import DoinuError
from ..music.key import Key
from ..music.melody import Melody
from ..music.pitch import LETTERS, Pitch, alter_of, fifths_from, fifths_of
from ..music.spelling import spell
from .edit import Edit
from .places import bar_start, in_every_pass

LOWEST, HIGHEST = Pitch.written("C", 0, 0), Pitch.written("G", 0, 9)  # what every format holds
MOST_ACCIDENTALS = 2
_FIRST_STEP = Pitch.written("A", 0, 4).staff_step  # from which C is C5, and F is F4


def moved_by_semitones(melody: Melody, ids: Collection[int], semitones: int) -> Edit:
    """One semitone up is spelled with a sharp, and one down with a flat."""

    def moved(pitch: Pitch, key: Key) -> Pitch:
        midi = pitch.midi + semitones
        if semitones % 12 == 0:
            return pitch.transposed(semitones, 0)
        if abs(semitones) > 1 or midi % 12 in key.pitch_classes:
            return spell(midi, key)
        names = (fifths_from(midi, key.scale.stop), fifths_from(midi, key.scale.stop) - 12)
        names = names if semitones > 0 else names[::-1]
        return Pitch(midi, min(names, key=lambda name: max(1, abs(alter_of(name)))))

    return repitched(melody, ids, moved)


def moved_by_steps(melody: Melody, ids: Collection[int], steps: int) -> Edit:
    return repitched(melody, ids, lambda pitch, key: in_scale(pitch.staff_step + steps, key))


def with_accidental(melody: Melody, ids: Collection[int], alter: int) -> Edit:
    return repitched(melody, ids, lambda pitch, _: Pitch.written(pitch.letter, alter, pitch.octave))


def respelled(melody: Melody, ids: Collection[int]) -> Edit:
    """With the simplest other name of the same sound."""

    def next_name(pitch: Pitch, _: Key) -> Pitch:
        names = (pitch.fifths - 12, pitch.fifths + 12)
        return Pitch(pitch.midi, min(names, key=lambda name: abs(alter_of(name))))

    return repitched(melody, ids, next_name)


def repitched(melody: Melody, ids: Collection[int], change: Callable[[Pitch, Key], Pitch]) -> Edit:
    """Grace notes keep their distance from their note, along the scale."""
    events = list(melody.events)
    for place in in_every_pass(melody, ids):
        event, key = events[place], melody.key_at(melody.event_times[place])
        if event.pitch:
            pitch = check_singable(change(event.pitch, key))
            steps = (
                pitch.staff_step - event.pitch.staff_step if pitch.midi != event.pitch.midi else 0
            )
            graces = tuple(
                replace(grace, pitch=check_singable(stepped(grace.pitch, steps, key)))
                for grace in event.marks.graces
            )
            events[place] = replace(event, pitch=pitch, marks=replace(event.marks, graces=graces))
    return Edit(replace(melody, events=tuple(events)), tuple(ids))


def nearest_pitch(melody: Melody, time: Fraction, letter: str) -> Pitch:
    """The pitch of that letter within a fourth of the note before."""
    index = bisect_left(melody.onsets, time) - 1
    before = melody.notes[max(index, 0)].pitch if melody.notes else None
    step = before.staff_step if before else _FIRST_STEP
    return pitch_on_step(melody, time, step + (LETTERS.index(letter) - step + 3) % 7 - 3)


def pitch_on_step(melody: Melody, time: Fraction, staff_step: int) -> Pitch:
    """What a notehead there means: the key's pitch, or that of an accidental earlier in the bar."""
    opens_bar = time == melody.end and melody.place_in_bar(time)[1] == 0
    first = bisect_left(melody.onsets, time if opens_bar else bar_start(melody, time))
    earlier = (note.pitch for note in melody.notes[first : bisect_left(melody.onsets, time)][::-1])
    same_line = (pitch for pitch in earlier if pitch and pitch.staff_step == staff_step)
    return next(same_line, in_scale(staff_step, melody.key_at(time)))


def in_scale(staff_step: int, key: Key) -> Pitch:
    octave, letter = staff_step // 7, LETTERS[staff_step % 7]
    return Pitch.written(letter, -((fifths_of(letter) - key.scale.start) // 7), octave)


def stepped(pitch: Pitch, steps: int, key: Key) -> Pitch:
    """Along the scale. By octaves a pitch keeps its accidental."""
    if steps % 7 == 0:
        return pitch.transposed(steps // 7 * 12, 0)
    return in_scale(pitch.staff_step + steps, key)


def check_singable(pitch: Pitch) -> Pitch:
    if not LOWEST.midi <= pitch.midi <= HIGHEST.midi or pitch.octave < LOWEST.octave:
        raise DoinuError("edit-out-of-range", lowest=str(LOWEST), highest=str(HIGHEST))
    return pitch
