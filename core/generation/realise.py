"""Puts new pitches and durations into a template, keeping its rests, words and fitting marks."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from ..music.melody import Melody
from ..music.note import NO_MARKS, ChordSymbol, Marks, Note
from ..music.pitch import Pitch, pitch_class_of
from ..music.spelling import spell_line


def realise(template: Melody, pitches: Sequence[int], durations: Sequence[Fraction]) -> Melody:
    events = list(template.events)
    spelled = _spelled(template, pitches)
    for place, pitch, duration in zip(template.note_places, spelled, durations, strict=True):
        old = events[place]
        marks = _fitting_marks(old, pitch, duration)
        events[place] = Note(old.id, duration, pitch, old.lyrics, marks, old.ends_phrase)
    variation = replace(template, events=tuple(events))
    has_chords = any(event.marks.chords for event in events)
    return _with_fitting_chords(variation, template) if has_chords else variation


def _spelled(template: Melody, pitches: Sequence[int]) -> list[Pitch]:
    """A note outside the scale keeps the name that the template gives it."""
    if tuple(pitches) == template.pitches:
        return [note.pitch for note in template.notes if note.pitch]
    keys = [template.key_at(onset) for onset in template.onsets]
    scales = {key: key.pitch_classes for key in set(keys)}
    chromatic_names = {
        (key, note.pitch.midi % 12): note.pitch.fifths
        for key, note in zip(keys, template.notes, strict=True)
        if note.pitch and note.pitch.midi % 12 not in scales[key]
    }
    spelled = [
        Pitch(pitch.midi, chromatic_names.get((key, pitch.midi % 12), pitch.fifths))
        for key, pitch in zip(keys, spell_line(pitches, keys), strict=True)
    ]
    if template.form.legs:
        # Passes of a repeat are one written note, whatever follows each of them.
        first_sung: dict[tuple[Fraction, int], Pitch] = {}
        spelled = [
            first_sung.setdefault((template.form.written_time(onset), pitch.midi), pitch)
            for onset, pitch in zip(template.onsets, spelled, strict=True)
        ]
    return spelled


def _fitting_marks(old: Note, pitch: Pitch, duration: Fraction) -> Marks:
    """Grace notes lead to one pitch, and like ornaments they need their time."""
    if old.marks == NO_MARKS:
        return NO_MARKS
    has_time = duration >= old.duration
    return replace(
        old.marks,
        graces=old.marks.graces if has_time and pitch == old.pitch else (),
        ornaments=old.marks.ornaments if has_time else (),
    )


def _with_fitting_chords(variation: Melody, template: Melody) -> Melody:
    """Each symbol stays at its time, if the new notes sit on the chord as well as the old did."""
    placed = [
        (time + chord.offset, chord)
        for time, event in zip(template.event_times, template.events, strict=False)
        for chord in event.marks.chords
    ]
    bar_ends = (*template.barlines, template.end)
    kept: list[list[ChordSymbol]] = [[] for _ in variation.events]
    following = [*(time for time, _ in placed[1:]), template.end]
    for (start, chord), next_chord in zip(placed, following, strict=True):
        stop = min(next_chord, bar_ends[min(bisect_right(bar_ends, start), len(bar_ends) - 1)])
        enough = min((stop - start) / 2, _time_on_chord(template, chord, start, stop))
        if _time_on_chord(variation, chord, start, stop) >= enough:
            place = min(bisect_right(variation.event_times, start), len(kept)) - 1
            kept[place].append(replace(chord, offset=start - variation.event_times[place]))
    return replace(
        variation,
        events=tuple(
            replace(event, marks=replace(event.marks, chords=tuple(chords)))
            for event, chords in zip(variation.events, kept, strict=True)
        ),
    )


def _time_on_chord(melody: Melody, chord: ChordSymbol, start: Fraction, stop: Fraction) -> Fraction:
    tones = _chord_tones(chord)
    first = max(0, bisect_right(melody.onsets, start) - 1)
    overlaps = (
        min(stop, melody.onsets[index] + melody.durations[index]) - max(start, melody.onsets[index])
        for index in range(first, bisect_left(melody.onsets, stop))
        if melody.pitches[index] % 12 in tones
    )
    return sum((overlap for overlap in overlaps if overlap > 0), Fraction(0))


def _chord_tones(chord: ChordSymbol) -> set[int]:
    """The triad of one of MusicXML's chord kinds, and a dominant's seventh."""
    kind = chord.kind
    third = 3 if "minor" in kind or "diminished" in kind else 4
    third = {"suspended-second": 2, "suspended-fourth": 5}.get(kind, third)
    fifth = 6 if "diminished" in kind else 8 if "augmented" in kind else 7
    steps = (0, third, fifth, 10) if kind.startswith("dominant") else (0, third, fifth)
    return {(pitch_class_of(chord.root) + step) % 12 for step in steps}
