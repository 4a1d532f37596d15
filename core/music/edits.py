"""Changes that turn one melody into another."""

from dataclasses import replace

from .key import Key
from .melody import Melody
from .note import Note


def transposed(melody: Melody, semitones: int) -> Melody:
    """The melody moved to the simplest key that many semitones away."""
    key = melody.key
    target = Key.of_pitch_class(key.tonic_pitch_class + semitones, key.mode)
    fifths = target.tonic - key.tonic if semitones % 12 else 0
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
