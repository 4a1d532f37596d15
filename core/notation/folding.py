"""Folds a melody's repeats back into the bars that were written."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import groupby, pairwise
from typing import NamedTuple, TypeVar

from ..music.form import STRAIGHT_THROUGH, Form, Sign, SignKind
from ..music.melody import Melody
from ..music.meter import Meter
from ..music.note import NO_MARKS, Marks, Note
from ..music.timeline import Change, Timeline, change_at
from ..music.unfolding import form_of
from .ties import NO_TIES, Ties, cut_at

T = TypeVar("T")


class _Stretch(NamedTuple):
    """Written music that no jump enters or leaves, and when each of its passes is sung."""

    start: Fraction
    length: Fraction
    passes: list[Fraction]


def folded(melody: Melody) -> tuple[Melody, tuple[Sign, ...], Ties]:
    """The melody on the written clock, its signs and its ties; as sung if its passes differ."""
    if not melody.form.legs:
        return _divided(melody, melody.form.divisions), (), NO_TIES
    stretches = _stretches(melody)
    ties = _ties(melody, stretches)
    if not stretches or ties is None:
        return melody, (), NO_TIES
    pieces = cut_at(melody, sorted(start for stretch in stretches for start in stretch.passes))
    events: list[Note] = []
    for stretch in stretches:
        passes = [list(_events_from(pieces, start, stretch.length)) for start in stretch.passes]
        if not _passes_agree(melody, stretch, passes):
            return melody, (), NO_TIES
        events += _with_verses(passes)
    written = replace(
        melody,
        events=tuple(replace(event, id=number) for number, event in enumerate(events)),
        keys=_folded_timeline(melody.keys, stretches),
        meters=_folded_meters(melody, stretches),
        tempos=_folded_timeline(melody.tempos, stretches),
        form=STRAIGHT_THROUGH,
    )
    return _divided(written, melody.form.divisions), melody.form.signs, ties


def folded_without_counts(melody: Melody) -> tuple[Melody, tuple[Sign, ...], Ties]:
    """For a format with no sign for "three times": a melody that needs one is written as sung."""
    signs = melody.form.signs
    if any(sign.kind is SignKind.END_REPEAT and sign.passes for sign in signs):
        return melody, (), NO_TIES
    return folded(melody)


def _divided(melody: Melody, divisions: Sequence[Fraction]) -> Melody:
    inside = [time for time in divisions if melody.start < time < melody.end]
    if not inside:
        return melody
    barlines = sorted({*melody.barlines, *inside})
    meters = tuple(replace(change_at(melody.meters, time), time=time) for time in barlines)
    return replace(melody, meters=meters)


def _ties(melody: Melody, stretches: Sequence[_Stretch]) -> Ties | None:
    """From stretch to stretch. None if one would join notes that another pass keeps apart."""
    route = sorted(
        (sung, start, start + length) for start, length, passes in stretches for sung in passes
    )
    leaving, arriving, struck_again = set(), set(), set()
    for (_, _, left), (sung, entered, _) in pairwise(route):
        place = bisect_right(melody.event_times, sung) - 1
        if not (pitch := melody.events[place].pitch):
            continue
        if melody.event_times[place] < sung:
            leaving.add(left)
            arriving.add(entered)
        elif (before := melody.events[place - 1].pitch) and before.midi == pitch.midi:
            struck_again.add(left)
    return None if leaving & struck_again else Ties(frozenset(leaving), frozenset(arriving))


def _stretches(melody: Melody) -> list[_Stretch]:
    """Empty unless the form still fits the melody."""
    legs = melody.form.legs
    if not legs or legs[0].sung_start != melody.start or legs[-1].sung_end != melody.end:
        return []
    if not _signs_give_legs(melody.form, melody.start):
        return []
    edges = {time for leg in legs for time in (leg.written_start, leg.written_end)}
    stretches = [
        _Stretch(
            start,
            end - start,
            [
                leg.sung_start + start - leg.written_start
                for leg in legs
                if leg.written_start <= start < leg.written_end
            ],
        )
        for start, end in pairwise(sorted(edges))
    ]
    return stretches if all(stretch.passes for stretch in stretches) else []


def _signs_give_legs(form: Form, start: Fraction) -> bool:
    """Not so where a file listed the order of its sections."""
    signs = [replace(sign, time=sign.time - start) for sign in form.signs]
    route = form_of(signs, max(leg.written_end for leg in form.legs) - start).legs
    return [(leg.written_start + start, leg.length) for leg in route] == [
        (leg.written_start, leg.length) for leg in form.legs
    ]


def _events_from(melody: Melody, start: Fraction, length: Fraction) -> Iterator[Note]:
    """The events of a span that no note reaches across, with the rests trimmed to it."""
    times, end = melody.event_times, start + length
    for place in range(bisect_right(times, start) - 1, bisect_left(times, end)):
        event, starts_here = melody.events[place], times[place] >= start
        if event.pitch is None:
            duration = min(times[place + 1], end) - max(times[place], start)
            yield replace(event, duration=duration, marks=event.marks if starts_here else NO_MARKS)
        else:
            yield event


def _passes_agree(melody: Melody, stretch: _Stretch, passes: Sequence[Sequence[Note]]) -> bool:
    def music(start: Fraction, events: Sequence[Note]) -> list[object]:
        return [
            [(event.duration, event.pitch, _unslurred(event.marks)) for event in events],
            _changes_from(melody.keys, start, stretch.length),
            _changes_from(melody.meters, start, stretch.length),
            _changes_from(melody.tempos, start, stretch.length),
        ]

    first, *others = map(music, stretch.passes, passes)
    return all(other == first for other in others)


def _unslurred(marks: Marks) -> Marks:
    return replace(marks, starts_slur=False, ends_slur=False)


def _with_slurs(passes: Sequence[Note]) -> Marks:
    """A slur into one ending, or across a repeat sign, is sung on only some of the passes."""
    return replace(
        passes[0].marks,
        starts_slur=any(event.marks.starts_slur for event in passes),
        ends_slur=any(event.marks.ends_slur for event in passes),
    )


def _with_verses(passes: Sequence[Sequence[Note]]) -> Iterator[Note]:
    """Verse v of pass p becomes written verse v * passes + p; one text for all is written once."""
    verses = max((len(event.lyrics) for events in passes for event in events), default=0)
    texts = [
        [(*event.lyrics, *[None] * (verses - len(event.lyrics))) for event in events]
        for events in passes
    ]
    if verses == 1 and all(text == texts[0] for text in texts):
        texts = texts[:1]
    for index, event in enumerate(passes[0]):
        lyrics = [text[index][verse] for verse in range(verses) for text in texts]
        while lyrics and lyrics[-1] is None:
            lyrics.pop()
        marks = _with_slurs([events[index] for events in passes])
        yield replace(event, lyrics=tuple(lyrics), marks=marks)


def _without_restatements(changes: Sequence[Change[T]]) -> list[Change[T]]:
    return [next(same) for _, same in groupby(changes, lambda one: (one.value, one.guessed))]


def _changes_from(timeline: Timeline[T], start: Fraction, length: Fraction) -> list[Change[T]]:
    """What is in force through a span, timed from its start."""
    inside = [change for change in timeline if start < change.time < start + length]
    return _without_restatements(
        [
            replace(change, time=max(change.time, start) - start)
            for change in (change_at(timeline, start), *inside)
        ]
    )


def _folded_timeline(timeline: Timeline[T], stretches: Sequence[_Stretch]) -> Timeline[T]:
    first, *later = _without_restatements(
        [
            replace(change, time=stretch.start + change.time)
            for stretch in stretches
            for change in _changes_from(timeline, stretch.passes[0], stretch.length)
        ]
    )
    return (replace(first, time=Fraction(0)), *later)


def _folded_meters(melody: Melody, stretches: Sequence[_Stretch]) -> Timeline[Meter]:
    """The metre restated at every written barline. A sign in mid-bar adds a barline."""
    barlines = {sign.time for sign in melody.form.signs if sign.time > melody.start}
    barlines.update(time for time in melody.barlines if time <= melody.start)
    for start, length, (sung, *_) in stretches:
        barlines.update(
            start + time - sung for time in melody.barlines if sung <= time < sung + length
        )
    meters = _folded_timeline(melody.meters, stretches)
    return tuple(replace(change_at(meters, time), time=time) for time in sorted(barlines))
