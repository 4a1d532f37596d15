"""Enters, retimes and deletes notes, as MuseScore does: barlines stay where they are."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import groupby, pairwise

from ..messages import DoinuError
from ..music.melody import Melody
from ..music.note import Note
from ..music.pitch import Pitch
from ..notation.bars import Notation
from ..notation.values import SHORTEST, is_plain, value_of
from .edit import Edit, Ids, Move, Recipe
from .pieces import NEW, between, joined, rest, rests, silenced, without_chords
from .pitches import check_singable
from .places import (
    Run,
    bar_length,
    bar_start,
    event_starting,
    in_every_pass,
    length_of,
    onset_of,
    place_at,
    runs_of,
    section_end,
    still_in,
    to_barline,
    tuplet_at,
)
from .placing import closed_up, inserted, overwritten, settled

SHORTEST_IN_TRIPLET = SHORTEST * 2 / 3


def entered(
    melody: Melody, time: Fraction, pitch: Pitch | None, duration: Fraction, *, insert: bool = False
) -> Edit:
    """`duration` is the written value, which a tuplet shortens. A replaced note's words stay."""
    if pitch:
        check_singable(pitch)
    old = event_starting(melody, time)
    replaces = bool(pitch and old and old.pitch and not insert)
    if insert:
        changed, time = inserted(melody, time, [Note(NEW, duration, pitch)])
    else:
        new = Note(old.id if old else NEW, _sounding(melody, time, duration), pitch)
        if old and replaces:
            new = replace(without_chords(old), duration=new.duration, pitch=pitch)
        changed = overwritten(melody, time, [new])

    def again(other: Melody, ids: Ids, move: Move) -> Edit:
        if replaces:
            return with_duration(other, ids, duration)
        return entered(other, onset_of(other, *ids), pitch and move(pitch), duration, insert=insert)

    recipe = Recipe((old.id,), again, changes_notes=not replaces) if old else None
    return Edit(settled(changed), (changed.events[place_at(changed, time)].id,), recipe)


def with_duration(melody: Melody, ids: Collection[int], duration: Fraction) -> Edit:
    """A shorter note leaves a rest, and a longer one takes its time from what follows."""

    def retimed(run: Run) -> list[Note]:
        length = _sounding(melody, run.start, duration)
        return [replace(event, duration=length) for event in run.events]

    return _retimed(melody, ids, retimed, lambda m, i, _: with_duration(m, i, duration))


def dotted(melody: Melody, ids: Collection[int]) -> Edit:
    """Adds a dot, or takes the dots away."""

    def toggled(event: Note, time: Fraction) -> Note:
        ratio = tuplet.ratio if (tuplet := tuplet_at(melody, time)) else 1
        value = value_of(event.duration / ratio)
        if value is None or not is_plain(value.base / 2):
            raise DoinuError("cannot-dot")
        written = value.base if value.dots else value.base * 3 / 2
        return replace(event, duration=_sounding(melody, time, written))

    def retimed(run: Run) -> list[Note]:
        return list(map(toggled, run.events, run.onsets))

    return _retimed(melody, ids, retimed, lambda m, i, _: dotted(m, i))


def lengthened(melody: Melody, event_id: int, duration: Fraction) -> Edit:
    """With a further written value tied on."""

    def retimed(run: Run) -> list[Note]:
        (event,) = run.events
        return [replace(event, duration=event.duration + _sounding(melody, run.stop, duration))]

    return _retimed(melody, [event_id], retimed, lambda m, i, _: lengthened(m, i[0], duration))


def tied(melody: Melody, ids: Collection[int]) -> Edit:
    """Joins each run of one pitch; a single note takes in the next, or else is untied."""
    changed = melody
    for start, events in runs_of(melody, ids):
        after = event_starting(melody, start + length_of(events))
        if len(events) == 1 and after and after.pitch and _sound(after) == _sound(events[0]):
            events = (*events, after)
        groups = [list(same) for _, same in groupby(events, _sound)]
        if any(len(group) > 1 and group[0].pitch for group in groups):
            new = [note for g in groups for note in ([joined(g)] if g[0].pitch else g)]
        else:
            new = _untied(melody, Run(start, events))
        changed = overwritten(changed, start, new)
    if changed.durations == melody.durations:
        raise DoinuError("nothing-to-tie")
    recipe = Recipe(tuple(ids), lambda m, i, _: tied(m, i))
    return Edit(settled(changed), still_in(changed, ids), recipe)


def as_triplet(melody: Melody, event_id: int) -> Edit:
    """The event becomes the first of three in its time, and the other two are rests."""

    def retimed(run: Run) -> list[Note]:
        (event,) = run.events
        value, third = value_of(event.duration), event.duration / 3
        crosses_barline = any(run.start < time < run.stop for time in melody.barlines)
        if tuplet_at(melody, run.start) or crosses_barline or not value or value.dots:
            raise DoinuError("cannot-make-triplet")
        if third < SHORTEST_IN_TRIPLET:
            raise DoinuError("cannot-make-triplet")
        return [replace(event, duration=third), rest(third), rest(third)]

    return _retimed(melody, [event_id], retimed, lambda m, i, _: as_triplet(m, i[0]))


def as_rests(melody: Melody, ids: Collection[int]) -> Edit:
    """Neighbours in one bar become one rest."""
    changed = melody
    for run in runs_of(melody, ids):
        timed = zip(run.events, run.onsets, strict=True)
        bars = groupby(timed, lambda pair: bar_start(melody, pair[1]))
        groups = ([event for event, _ in bar] for _, bar in bars)
        changed = overwritten(changed, run.start, [Note(g[0].id, length_of(g)) for g in groups])
    recipe = Recipe(tuple(ids), lambda m, i, _: as_rests(m, i), changes_notes=True)
    return Edit(settled(changed), still_in(changed, ids), recipe)


def removed(melody: Melody, ids: Collection[int]) -> Edit:
    """What follows moves up. Part of a tuplet can't go, and becomes a rest."""
    # In their first passes, whose times no edit further down the page can move.
    runs = runs_of(melody, [melody.events[place].id for place in in_every_pass(melody, ids)])
    changed, gaps = melody, []
    for run in runs:
        changed = overwritten(changed, run.start, [silenced(event) for event in run.events])
        first, last = tuplet_at(melody, run.start), tuplet_at(melody, run.stop)
        start = first.stop if first and first.start < run.start else run.start
        stop = last.start if last else run.stop
        while start < stop:
            gaps.append((start, min(stop, section_end(melody, start))))
            start = gaps[-1][1]
    for start, stop in sorted(gaps, reverse=True):
        changed = closed_up(changed, start, stop)
    wanted, left = set(ids), {event.id for event in changed.events}
    first_place = next((at for at, event in enumerate(melody.events) if event.id in wanted), 0)
    focus = next((e for e in melody.events[first_place:] if e.id in left), changed.events[-1])
    recipe = Recipe(tuple(ids), lambda m, i, _: removed(m, i), changes_notes=True)
    return Edit(settled(changed), (focus.id,), recipe)


def with_bars_added(melody: Melody, time: Fraction, count: int) -> Edit:
    """Empty ones, before the bar in which that time lies, or after the end."""
    bar = bar_length(melody, time)
    if time < melody.end:
        time = max(bar_start(melody, time), melody.start)
    filling = to_barline(melody, time) if time == melody.end else Fraction(0)
    silence = [*rests(melody, time, time + filling), *[rest(bar)] * count]
    changed, time = inserted(melody, time, silence)
    return Edit(settled(changed), (changed.events[place_at(changed, time + filling)].id,))


def _sound(event: Note) -> int | None:
    return event.pitch.midi if event.pitch else None


def _untied(melody: Melody, run: Run) -> list[Note]:
    """A note for each notehead."""
    notation = Notation(melody)
    bars = range(bisect_right(notation.edges, run.start) - 1, bisect_left(notation.edges, run.stop))
    heads = [head for bar in bars for head in notation.bar(bar).notes if head.tied_from]
    cuts = [run.start, *(h.onset for h in heads if run.start < h.onset < run.stop), run.stop]
    return [piece for span in pairwise(cuts) for piece in between(run.events, run.start, *span)]


def _sounding(melody: Melody, time: Fraction, written: Fraction) -> Fraction:
    """In a tuplet a value is shortened, and ends with it; one longer than it all replaces it."""
    tuplet = tuplet_at(melody, min(time, melody.end))
    if not tuplet or (time == tuplet.start and written * tuplet.ratio > tuplet.stop - time):
        return written
    return min(written * tuplet.ratio, tuplet.stop - time)


def _retimed(
    melody: Melody,
    ids: Collection[int],
    retimed: Callable[[Run], Sequence[Note]],
    again: Callable[[Melody, Ids, Move], Edit],
) -> Edit:
    changed = melody
    for run in runs_of(melody, ids):
        events = [without_chords(event) for event in retimed(run)]
        _check_tuplets(melody, run, length_of(events))
        filling = rests(melody, min(run.start + length_of(events), run.stop), run.stop)
        changed = overwritten(changed, run.start, [*events, *filling])
    return Edit(settled(changed), still_in(changed, ids), Recipe(tuple(ids), again))


def _check_tuplets(melody: Melody, run: Run, length: Fraction) -> None:
    """Several notes are retimed together only outside tuplets, or inside one that has room."""
    tuplets = {tuplet_at(melody, time) for time in run.onsets}
    tuplet = next(filter(None, tuplets), None)
    if tuplet and len(run.events) > 1 and (len(tuplets) > 1 or run.start + length > tuplet.stop):
        raise DoinuError("across-tuplet")
