"""Changes that turn one melody into another."""

from dataclasses import replace
from fractions import Fraction

from .form import Form
from .key import Key, Mode
from .melody import Melody
from .note import Note
from .timeline import moved_timeline


def transposed(melody: Melody, semitones: int) -> Melody:
    """The melody moved to the simplest key that many semitones away."""
    key = melody.key
    target = Key.of_pitch_class(key.tonic_pitch_class + semitones, key.mode)
    return _moved(melody, semitones, target.tonic - key.tonic if semitones % 12 else 0)


def in_key(melody: Melody, target: Key) -> Melody:
    """The melody on the nearest such tonic, with each degree of its scale in the target's mode."""
    key = melody.key
    semitones = (target.tonic_pitch_class - key.tonic_pitch_class + 5) % 12 - 5
    melody = _moved(melody, semitones, target.tonic - key.tonic)
    if target.mode is key.mode:
        return melody
    fifths = key.mode.value - target.mode.value  # by which every signature changes
    timed = zip(melody.event_times, melody.events, strict=False)
    return replace(
        melody,
        events=tuple(_in_mode(event, melody.key_at(time), fifths) for time, event in timed),
        keys=tuple(
            replace(change, value=_with_signature(change.value, fifths)) for change in melody.keys
        ),
    )


def delayed(melody: Melody, shift: Fraction) -> Melody:
    """Everything moved against the barlines, as for another upbeat."""
    signs = tuple(replace(sign, time=sign.time + shift) for sign in melody.form.signs)
    legs = tuple(
        replace(leg, sung_start=leg.sung_start + shift, written_start=leg.written_start + shift)
        for leg in melody.form.legs
    )
    return replace(
        melody,
        start=melody.start + shift,
        keys=moved_timeline(melody.keys, shift),
        meters=moved_timeline(melody.meters, shift),
        tempos=moved_timeline(melody.tempos, shift),
        form=Form(signs, legs),
    )


def _with_signature(key: Key, fifths: int) -> Key:
    offset = key.mode.value - fifths
    keeps_tonic = offset in {mode.value for mode in Mode}
    return Key(key.tonic, Mode(offset)) if keeps_tonic else _transposed_key(key, fifths)


def _in_mode(note: Note, key: Key, fifths: int) -> Note:
    """Accidentals, chord symbols and grace notes belong to the old mode, and go."""
    pitch, start = note.pitch, key.scale.start + fifths
    if pitch:
        sharps = -((pitch.fifths - start) // 7)
        pitch = pitch.transposed(sharps, 7 * sharps)
    return replace(note, pitch=pitch, marks=replace(note.marks, graces=(), chords=()))


def _moved(melody: Melody, semitones: int, fifths: int) -> Melody:
    return replace(
        melody,
        events=tuple(_transposed_note(event, semitones, fifths) for event in melody.events),
        keys=tuple(
            replace(change, value=_transposed_key(change.value, fifths)) for change in melody.keys
        ),
    )


def _transposed_key(key: Key, fifths: int) -> Key:
    moved = Key(key.tonic + fifths, key.mode)
    writable = abs(moved.signature) <= 7
    return moved if writable else Key.of_pitch_class(moved.tonic_pitch_class, key.mode)


def _transposed_note(note: Note, semitones: int, fifths: int) -> Note:
    marks = replace(
        note.marks,
        graces=tuple(
            replace(grace, pitch=grace.pitch.transposed(semitones, fifths))
            for grace in note.marks.graces
        ),
        chords=tuple(
            replace(
                chord,
                root=chord.root + fifths,
                bass=None if chord.bass is None else chord.bass + fifths,
            )
            for chord in note.marks.chords
        ),
    )
    return replace(note, pitch=note.pitch and note.pitch.transposed(semitones, fifths), marks=marks)
