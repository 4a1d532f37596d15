"""Puts new events in place of a span of written music, in every pass that sings it.

An event that is handed in with the id of one in the melody stands for that one: in each pass it
takes the id, words and phrase end of its twin there. One with the id `NEW` gets a fresh id.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate, count
from typing import TypeVar

from ..music.form import STRAIGHT_THROUGH, Form
from ..music.melody import Melody
from ..music.note import Note
from ..music.timeline import Timeline
from ..music.unfolding import form_of
from .pieces import NEW, between, silenced, with_chords_of
from .places import event_starting, legs_of, length_of, page_end, passes

T = TypeVar("T")


def spliced(melody: Melody, start: Fraction, stop: Fraction, events: Sequence[Note]) -> Melody:
    """`start` and `stop` are written times. A change of length must lie within one section."""
    growth = length_of(events) - (stop - start)
    sources = {
        event.id: (event, melody.form.written_time(time))
        for event, time in zip(melody.events, melody.event_times, strict=False)
        if melody.form.legs
    }
    result, keys, meters, tempos = list(melody.events), melody.keys, melody.meters, melody.tempos
    spans = list(passes(melody, start, stop))
    for first, last, lead in reversed(spans):
        here = [_as_sung(melody, event, sources.get(event.id), lead) for event in events]
        if not growth:
            here = between(here, start + lead, first, last)
        result = _replaced(result, melody.start, first, last, here)
        keys = _shifted(keys, last, growth)
        meters = _shifted(meters, last, growth)
        tempos = _shifted(tempos, last, growth)
    end = melody.end + growth * len(spans)
    return replace(
        melody,
        events=with_own_ids(result, melody),
        keys=_before(keys, end),
        meters=_before(meters, end),
        tempos=_before(tempos, end),
        form=_reformed(melody, stop, growth) if growth else melody.form,
    )


def with_appended(melody: Melody, events: Sequence[Note]) -> Melody:
    """After the last repeat. A tune that ends at a Fine has to be written out first."""
    *earlier, last = legs_of(melody)
    form = STRAIGHT_THROUGH
    if can_grow(melody) and earlier:
        longer = replace(last, length=last.length + length_of(events))
        form = Form(melody.form.signs, (*earlier, longer))
    return replace(melody, events=with_own_ids([*melody.events, *events], melody), form=form)


def can_grow(melody: Melody) -> bool:
    """Whether the singer ends where the page does."""
    return legs_of(melody)[-1].written_end == page_end(melody)


def with_own_ids(events: Sequence[Note], before: Melody) -> tuple[Note, ...]:
    fresh = count(max((event.id for event in before.events), default=-1) + 1)
    taken, named = {NEW}, []
    for event in events:
        named.append(replace(event, id=next(fresh)) if event.id in taken else event)
        taken.add(event.id)
    return tuple(named)


def _as_sung(
    melody: Melody, event: Note, source: tuple[Note, Fraction] | None, lead: Fraction
) -> Note:
    if source is None:
        return event
    original, written = source
    twin = event_starting(melody, written + lead)
    if twin is None or melody.form.written_time(written + lead) != written:
        return replace(event, id=NEW)
    if twin is original:
        return event
    keeps_words = event.pitch and event.lyrics == original.lyrics
    keeps_end = event.pitch and event.ends_phrase == original.ends_phrase
    return replace(
        event,
        id=twin.id,
        lyrics=twin.lyrics if keeps_words else event.lyrics,
        ends_phrase=twin.ends_phrase if keeps_end else event.ends_phrase,
    )


def _replaced(
    old: list[Note], origin: Fraction, start: Fraction, stop: Fraction, new: Sequence[Note]
) -> list[Note]:
    times = list(accumulate((event.duration for event in old), initial=origin))
    first, last = bisect_left(times, start), bisect_left(times, stop)
    first -= times[first] > start
    touched, at = old[first:last], times[first]
    head = between(touched[:1], at, at, start)
    tail = between(touched[-1:], times[last - 1], stop, times[last])
    if tail:
        # Of a note that was merely run into, the rest is still sung, with its words.
        overrun, is_replaced = touched[-1], times[last - 1] <= start
        if is_replaced:
            tail = [silenced(tail[0])]
        elif all(event.id != overrun.id for event in new):
            tail = [replace(tail[0], id=overrun.id, lyrics=overrun.lyrics)]
    if any(event.marks.chords for event in touched):
        new = with_chords_of(between(touched, at, start, stop), new)
    result = [*old[:first], *head, *new, *tail]
    kept = {event.id for event in result[first:] if event.pitch}
    for index, event in enumerate(touched, first):
        if event.ends_phrase and (event.id not in kept or times[index] < start):
            _end_phrase_by(result, first, times[index + 1] - at)
    return result + old[last:]


def _end_phrase_by(events: list[Note], first: int, elapsed: Fraction) -> None:
    """A phrase end outlives its note: it goes to the last one that starts in time."""
    ends = list(accumulate(event.duration for event in events[first:]))
    latest = min(first + bisect_left(ends, elapsed), len(events) - 1)
    place = next((at for at in range(latest, -1, -1) if events[at].pitch), None)
    if place is not None:
        events[place] = replace(events[place], ends_phrase=True)


def _shifted(timeline: Timeline[T], time: Fraction, growth: Fraction) -> Timeline[T]:
    """Of changes that come to coincide, the later stands."""

    def moved() -> Iterator[Fraction]:
        for change in timeline:
            yield change.time + growth if change.time >= time else min(change.time, time + growth)

    latest = dict(zip(moved(), timeline, strict=True))
    return tuple(replace(change, time=at) for at, change in latest.items())


def _before(timeline: Timeline[T], end: Fraction) -> Timeline[T]:
    return (timeline[0], *(change for change in timeline[1:] if change.time < end))


def _reformed(melody: Melody, stop: Fraction, growth: Fraction) -> Form:
    """The signs move with the music. Where they no longer give its route, it is written out."""
    legs = melody.form.legs
    if not legs:
        return STRAIGHT_THROUGH

    def moved(time: Fraction) -> Fraction:
        return time + growth if time >= stop else time

    signs = [replace(sign, time=moved(sign.time)) for sign in melody.form.signs]
    form = form_of(signs, moved(page_end(melody)), start=melody.start)
    wanted: list[tuple[Fraction, Fraction]] = []
    for first, last in ((moved(leg.written_start), moved(leg.written_end)) for leg in legs):
        if first < last:
            joins = wanted and wanted[-1][1] == first
            wanted.append((wanted.pop()[0] if joins else first, last))
    route = [(leg.written_start, leg.written_end) for leg in form.legs]
    return form if route == wanted else STRAIGHT_THROUGH
