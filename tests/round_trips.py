"""Compares a melody with what comes back from a file, in all that the format can hold."""

from dataclasses import replace
from itertools import groupby

from doinu.core.formats.writing import as_bytes
from doinu.core.music.form import SignKind
from doinu.core.music.timeline import change_at
from doinu.core.notation.chords import chord_name
from tests import written

NOTATION_SUFFIXES = (".musicxml", ".mxl", ".abc", ".mei")


def differences(melody, suffix):
    """By name, each aspect that changed: as it was, and as it came back."""
    facts = _midi_facts if suffix == ".mid" else _facts
    held = _with_one_slash(melody) if suffix == ".abc" else melody
    before, after = facts(held), facts(written.melody(as_bytes(melody, suffix)))
    has_count = any(s.kind is SignKind.END_REPEAT and s.passes for s in melody.form.signs)
    if has_count and suffix in (".abc", ".mei"):
        del before["form"]
    return {name: (fact, after[name]) for name, fact in before.items() if fact != after[name]}


def _with_one_slash(melody):
    def unslashed(marks):
        later = (replace(grace, slashed=False) for grace in marks.graces[1:])
        return replace(marks, graces=(*marks.graces[:1], *later))

    events = (replace(event, marks=unslashed(event.marks)) for event in melody.events)
    return replace(melody, events=tuple(events))


def _facts(melody):
    """Ids are left out, and rests in a row are one silence."""
    timed = list(zip(melody.event_times, melody.events, strict=False))
    given_phrases = [] if melody.phrases_guessed else [n.ends_phrase for n in melody.notes]
    return {
        "extent": (melody.start, melody.end),
        "notes": [(time, event.duration, event.pitch) for time, event in timed if event.pitch],
        "words": [note.lyrics for note in melody.notes],
        "marks": [
            (replace(note.marks, chords=(), ornaments=()), set(note.marks.ornaments))
            for note in melody.notes
        ],
        "chords": [
            (time + chord.offset, chord_name(chord), chord.kind)
            for time, event in timed
            for chord in event.marks.chords
        ],
        "phrases": [index for index, ends in enumerate(given_phrases) if ends],
        "bars": [(time, _beats(change_at(melody.meters, time).value)) for time in melody.barlines],
        "keys": _changes(melody.keys),
        "tempos": _changes(melody.tempos),
        "form": melody.form,
        "names": (melody.title, melody.credit),
    }


def _midi_facts(melody):
    """MIDI has the notes as sung, the first verse, signatures and tempos."""
    facts = _facts(melody)
    return {
        "notes": [(time, duration, pitch.midi) for time, duration, pitch in facts["notes"]],
        "words": [
            note.syllable and replace(note.syllable, extender=False) for note in melody.notes
        ],
        "extent": melody.end,
        "keys": _changes([replace(key, value=key.value.signature) for key in melody.keys]),
        "tempos": _changes([replace(one, value=round(one.value, 2)) for one in melody.tempos]),
        "names": facts["names"],
    }


def _beats(meter):
    return str(meter), meter.beats


def _changes(timeline):
    return [(next(same).time, value) for value, same in groupby(timeline, lambda one: one.value)]
