"""Makes rests, and cuts events to length with their marks."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from ..music.melody import Melody
from ..music.note import Marks, Note
from ..notation.ties import share_of

NEW = -1  # the id of an event that is not in a melody yet


def rest(duration: Fraction) -> Note:
    return Note(NEW, duration)


def rests(melody: Melody, start: Fraction, stop: Fraction) -> list[Note]:
    """One for each bar, so that each can be selected. The last metre runs on past the end."""
    meter, past_barline = melody.place_in_bar(max(start, melody.end))
    barlines = list(melody.barlines)
    time = max(start, melody.end) - past_barline
    while not meter.is_free and time < stop:
        barlines.append(time)
        time += meter.bar_length
    cuts = sorted({start, stop, *(time for time in barlines if start < time < stop)})
    return [rest(last - first) for first, last in pairwise(cuts)]


def silenced(event: Note) -> Note:
    return Note(event.id, event.duration, marks=Marks(chords=event.marks.chords))


def between(
    events: Sequence[Note], origin: Fraction, start: Fraction, stop: Fraction
) -> list[Note]:
    """What sounds from `start` to `stop`, of events that begin at `origin`."""
    pieces, onset = [], origin
    for event in events:
        end = onset + event.duration
        if start <= onset and end <= stop:
            pieces.append(event)
        elif (duration := min(end, stop) - max(onset, start)) > 0:
            elapsed, is_last = max(start, onset) - onset, end <= stop
            pieces.append(
                Note(
                    NEW if elapsed else event.id,
                    duration,
                    event.pitch,
                    () if elapsed else event.lyrics,
                    share_of(event.marks, elapsed, duration, last=is_last),
                    event.ends_phrase and is_last,
                )
            )
        onset = end
    return pieces


def joined(notes: Sequence[Note]) -> Note:
    """As one sound, which has the first's words and the last's ending."""
    first, last = notes[0], notes[-1]
    marks = replace(
        first.marks,
        chords=(),
        fermata=any(note.marks.fermata for note in notes),
        ends_slur=any(note.marks.ends_slur for note in notes),
    )
    duration = sum((note.duration for note in notes), Fraction(0))
    whole = replace(first, duration=duration, marks=marks, ends_phrase=last.ends_phrase)
    return with_chords_of(notes, [whole])[0]


def without_chords(event: Note) -> Note:
    return replace(event, marks=replace(event.marks, chords=())) if event.marks.chords else event


def with_chords_of(old: Sequence[Note], new: Sequence[Note]) -> Sequence[Note]:
    """Chord symbols stay at their times, unless the new events bring their own."""
    if any(event.marks.chords for event in new):
        return new
    placed, time = [], Fraction(0)
    for event in old:
        placed += [(time + chord.offset, chord) for chord in event.marks.chords]
        time += event.duration
    if not placed:
        return new
    marked, time = [], Fraction(0)
    for event in new:
        end = time + event.duration
        chords = tuple(replace(chord, offset=at - time) for at, chord in placed if time <= at < end)
        marked.append(replace(event, marks=replace(event.marks, chords=chords)))
        time = end
    return marked
