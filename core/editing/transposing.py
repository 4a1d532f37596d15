"""Transposition of some notes, or, where `ids` is None, of the whole melody with its keys."""

from collections.abc import Collection
from dataclasses import replace

from ..music.edits import in_key, transposed
from ..music.key import Key
from ..music.melody import Melody
from ..music.note import Note
from ..music.pitch import Pitch
from ..music.spelling import spell
from ..music.timeline import constant
from .edit import Edit
from .pitches import MOST_ACCIDENTALS, check_singable, repitched


def by_interval(melody: Melody, ids: Collection[int] | None, semitones: int, fifths: int) -> Edit:
    """A whole melody goes to the simplest key at that distance."""
    if ids is None:
        return _checked(transposed(melody, semitones))
    return repitched(melody, ids, lambda p, key: _writable(p.transposed(semitones, fifths), key))


def to_key(melody: Melody, ids: Collection[int] | None, target: Key) -> Edit:
    """By the shortest way, with each degree of the scale in the target's mode."""
    if ids is None:
        return _checked(in_key(melody, target))

    def moved(pitch: Pitch, key: Key) -> Pitch:
        alone = Melody((Note(0, melody.end, pitch),), keys=constant(key))
        return _writable(in_key(alone, target).notes[0].pitch or pitch, target)

    return repitched(melody, ids, moved)


def _writable(pitch: Pitch, key: Key) -> Pitch:
    return pitch if abs(pitch.alter) <= MOST_ACCIDENTALS else spell(pitch.midi, key)


def _checked(melody: Melody) -> Edit:
    events = (
        replace(event, pitch=event.pitch and check_singable(_writable(event.pitch, melody.key)))
        for event in melody.events
    )
    return Edit(replace(melody, events=tuple(events)))
