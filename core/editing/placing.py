"""The three ways to change a rhythm: write over it, push it later, or close a gap in it.

Bars stay whole. Notes move only as far as the end of their section, where rests make up the
difference, so that repeat signs and changes of metre or key keep their place in the bar.
"""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import takewhile

from ..music.form import STRAIGHT_THROUGH
from ..music.guessing.phrases import with_guessed_phrases
from ..music.limits import check_length, check_note_count
from ..music.melody import Melody
from ..music.note import Note
from .pieces import between, rest, rests
from .places import bar_length, length_of, page_end, passes, section_end, to_barline, tuplet_at
from .splicing import can_grow, spliced, with_appended


def overwritten(melody: Melody, time: Fraction, events: Sequence[Note]) -> Melody:
    """Bars are added as needed. A tuplet that is only partly covered gives way to a rest."""
    stop = time + length_of(events)
    spoiled = tuplet_at(melody, min(stop, melody.end))
    if spoiled and time < spoiled.start < stop and stop not in melody.event_times:
        events = [*events, rest(spoiled.stop - stop)]
    melody = _with_room(melody, time, length_of(events))
    start = melody.form.written_time(time)
    return spliced(melody, start, start + length_of(events), events)


def inserted(melody: Melody, time: Fraction, events: Sequence[Note]) -> tuple[Melody, Fraction]:
    """And when they now start: never inside a tuplet, and later where an earlier pass has grown."""
    if time >= melody.end:
        return overwritten(melody, time, events), time
    if tuplet := tuplet_at(melody, time):
        time = tuplet.start
    growth, stop = length_of(events), section_end(melody, time)
    moved = between(melody.events, melody.start, time, stop)
    bar = melody.place_in_bar(time)[0].bar_length
    excess = growth % bar if bar else Fraction(0)
    if _closing_silence(moved) >= excess:
        moved = between(moved, time, time, stop - excess)
    else:
        moved.append(rest(bar - excess))
    new, written = [*events, *moved], melody.form.written_time(time)
    earlier = sum(start < time for start, _, _ in passes(melody, written, written + stop - time))
    return _in_place_of(melody, time, stop, new), time + earlier * (length_of(new) - stop + time)


def closed_up(melody: Melody, start: Fraction, stop: Fraction) -> Melody:
    """Without that span, which must not reach past the end of its section."""
    end = section_end(melody, start)
    moved = between(melody.events, melody.start, stop, end)
    bar = melody.place_in_bar(start)[0].bar_length
    is_whole_bars = start in melody.barlines and (stop == melody.end or stop in melody.barlines)
    if bar and not is_whole_bars and (lack := (stop - start) % bar):
        empties_a_bar = bar - lack <= _closing_silence(moved) < bar
        if empties_a_bar:
            moved = between(moved, stop, stop, end - (bar - lack))
        else:
            moved.append(rest(lack))
    shorter = _in_place_of(melody, start, end, moved)
    return shorter if shorter.events else _emptied(melody)


def settled(melody: Melody) -> Melody:
    """After a change of rhythm: within the limits, its slurs in pairs, its phrases guessed anew."""
    check_note_count(len(melody.events))
    check_length(bars=len(melody.barlines), quarters=melody.end)
    melody = with_paired_slurs(melody)
    return with_guessed_phrases(melody) if melody.phrases_guessed and melody.notes else melody


def with_paired_slurs(melody: Melody) -> Melody:
    """Without the halves of slurs whose other end is gone."""
    starts, ends, opened = set(), set(), None
    for event in melody.events:
        if event.marks.ends_slur and opened is not None:
            starts.add(opened)
            ends.add(event.id)
            opened = None
        if event.marks.starts_slur:
            opened = event.id

    def paired(event: Note) -> Note:
        marks, opens, closes = event.marks, event.id in starts, event.id in ends
        if (marks.starts_slur, marks.ends_slur) == (opens, closes):
            return event
        return replace(event, marks=replace(marks, starts_slur=opens, ends_slur=closes))

    return replace(melody, events=tuple(map(paired, melody.events)))


def _in_place_of(melody: Melody, start: Fraction, stop: Fraction, new: Sequence[Note]) -> Melody:
    written = melody.form.written_time(start)
    return spliced(melody, written, written + stop - start, new)


def _with_room(melody: Melody, time: Fraction, length: Fraction) -> Melody:
    end = page_end(melody)
    start = melody.form.written_time(time) if time < melody.end else end + time - melody.end
    if (lack := start + length - end) <= 0:
        return melody
    if not can_grow(melody):
        return _with_room(replace(melody, form=STRAIGHT_THROUGH), time, length)
    stop = melody.end + lack
    check_length(quarters=stop)
    return with_appended(melody, rests(melody, melody.end, stop + to_barline(melody, stop)))


def _closing_silence(events: Sequence[Note]) -> Fraction:
    return length_of(list(takewhile(lambda event: not event.pitch, reversed(events))))


def _emptied(melody: Melody) -> Melody:
    silence = replace(rest(bar_length(melody, melody.start) - melody.start), id=melody.events[0].id)
    return replace(
        melody,
        events=(silence,),
        keys=melody.keys[:1],
        meters=melody.meters[:1],
        tempos=melody.tempos[:1],
        form=STRAIGHT_THROUGH,
    )
