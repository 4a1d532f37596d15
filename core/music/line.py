"""From tones that may overlap to one line of notes and rests."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import groupby, pairwise, zip_longest

from .note import NO_MARKS, ChordSymbol, Marks, Note
from .piece import Tone
from .timeline import Change


def with_ties_joined(tones: Iterable[Tone]) -> list[Tone]:
    """A tie that reaches no note of its pitch is ignored."""
    joined: list[Tone] = []
    held: dict[tuple[int, Fraction], list[int]] = defaultdict(list)
    for tone in tones:
        waiting = held.get((tone.height, tone.onset)) if held else None
        if waiting:
            place = min(waiting, key=lambda place: joined[place].voice != tone.voice)
            waiting.remove(place)
            first = joined[place]
            duration = first.note.duration + tone.note.duration
            joined[place] = replace(first, note=_merged(first.note, tone.note, duration))
        else:
            place = len(joined)
            joined.append(tone)
        if tone.tied:
            held[tone.height, tone.end].append(place)
    return joined


def top_line(tones: Iterable[Tone]) -> list[Tone]:
    """The highest note at each onset, unless a higher one is still sounding."""
    line: list[Tone] = []
    for onset, group in groupby(tones, key=lambda tone: tone.onset):
        together = list(group)
        top = max(together, key=lambda tone: (tone.height, -tone.voice))
        if top.note.pitch is None:
            continue
        if line and line[-1].end > onset:
            held = line[-1]
            if held.height > top.height or (held.height == top.height and held.voice != top.voice):
                continue
            line[-1] = replace(held, note=replace(held.note, duration=onset - held.onset))
        note = top.note
        # Files hang a chord's words and marks on any one of its notes.
        for other in together:
            if other is not top and other.voice == top.voice:
                note = _merged(note, other.note, note.duration)
        line.append(top if note is top.note else replace(top, note=note))
    return line


def _merged(note: Note, other: Note, duration: Fraction) -> Note:
    ours, theirs = note.marks, other.marks
    marks = Marks(
        graces=ours.graces or theirs.graces,
        ornaments=tuple(dict.fromkeys(ours.ornaments + theirs.ornaments)),
        fermata=ours.fermata or theirs.fermata,
        starts_slur=ours.starts_slur or theirs.starts_slur,
        ends_slur=ours.ends_slur or theirs.ends_slur,
    )
    lyrics = tuple(first or second for first, second in zip_longest(note.lyrics, other.lyrics))
    return Note(0, duration, note.pitch, lyrics, marks, note.ends_phrase or other.ends_phrase)


def events_of(
    line: Sequence[Tone],
    rests: Sequence[Tone],
    chords: Sequence[Change[ChordSymbol]],
    breaks: Iterable[Fraction],
    end: Fraction,
) -> tuple[Note, ...]:
    """Numbered notes and rests from 0 to `end`. A silence is one rest, but for `breaks` in it."""
    paused = {rest.onset: rest.end for rest in rests if rest.note.marks.fermata}
    cuts = sorted({*breaks, *paused, *paused.values()})
    times: list[Fraction] = []
    events: list[Note] = []
    time = Fraction(0)
    for tone in (*line, None):
        until = tone.onset if tone else end
        if until > time:
            inner = cuts[bisect_right(cuts, time) : bisect_left(cuts, until)]
            for start, stop in pairwise((time, *inner, until)):
                marks = Marks(fermata=True) if start in paused else NO_MARKS
                times.append(start)
                events.append(Note(0, stop - start, marks=marks))
        if tone:
            times.append(tone.onset)
            events.append(tone.note)
            time = tone.end
    for rest in rests:
        if rest.note.ends_phrase:
            _end_phrase(events, bisect_right(times, rest.onset) - 1)
    for chord in chords:
        place = bisect_right(times, chord.time) - 1
        marks = events[place].marks
        symbols = (*marks.chords, replace(chord.value, offset=chord.time - times[place]))
        events[place] = replace(events[place], marks=replace(marks, chords=symbols))
    return numbered(events)


def numbered(events: list[Note]) -> tuple[Note, ...]:
    """With ids from 0, and only whole slurs."""
    _pair_slurs(events)
    return tuple(
        Note(number, event.duration, event.pitch, event.lyrics, event.marks, event.ends_phrase)
        for number, event in enumerate(events)
    )


def _end_phrase(events: list[Note], place: int) -> None:
    """A phrase mark on a rest belongs to the note before."""
    while place >= 0 and events[place].pitch is None:
        place -= 1
    if place >= 0:
        events[place] = replace(events[place], ends_phrase=True)


def _pair_slurs(events: list[Note]) -> None:
    """Keep slurs that have both ends in the line and don't lie around another."""
    starts: set[int] = set()
    ends: set[int] = set()
    slurred = [
        place
        for place, event in enumerate(events)
        if event.marks.starts_slur or event.marks.ends_slur
    ]
    opened = None
    for place in slurred:
        marks = events[place].marks
        if marks.ends_slur and opened is not None:
            starts.add(opened)
            ends.add(place)
            opened = None
        if marks.starts_slur:
            opened = place
    for place in slurred:
        marks = replace(events[place].marks, starts_slur=place in starts, ends_slur=place in ends)
        events[place] = replace(events[place], marks=marks)
