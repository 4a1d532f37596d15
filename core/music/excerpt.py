"""A range of bars, cut from a melody as it is sung.

Repeats and jumps are followed where they stay inside the range. Bars in part of a repeat are sung
once, on the pass that leads from the range's first bar to its last.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple, TypeVar

from ..messages import DoinuError
from .form import STRAIGHT_THROUGH, Form, Leg, SignKind
from .line import numbered
from .melody import Melody
from .note import Note
from .piece import Piece
from .timeline import Timeline, moved_timeline
from .unfolding import CLOSING, Stretch, form_of

T = TypeVar("T")


class NumberedBar(NamedTuple):
    number: int
    start: Fraction  # on the piece's clock
    end: Fraction


def numbered_bars(piece: Piece, as_written: Melody) -> list[NumberedBar]:
    """With the file's own numbers, or else as Doinu draws the piece without taking its repeats."""
    own = [bar.number for bar in piece.bars if bar.number is not None]
    if len(set(own)) > 1 and own == sorted(own):
        stated = [(bar.number, bar.start) for bar in piece.bars]
    else:
        shift = as_written.end - piece.length
        barlines = [time for time in as_written.barlines if time > as_written.start]
        first = int(as_written.start in as_written.barlines or as_written.meter.is_free)
        starts = [time - shift for time in (as_written.start, *barlines)]
        stated = [(number, start) for number, start in enumerate(starts, first)]
        # A sign in mid-bar divides it.
        divided = {sign.time for sign in piece.form.signs if sign.time < piece.length} - {*starts}
        stated += [(None, bar.start) for bar in piece.bars[1:] if bar.start in divided]
        stated.sort(key=lambda bar: bar[1])
    # A bar that is not counted is the upbeat of the next.
    bars: list[NumberedBar] = []
    number, end = max(each or 0 for each, _ in stated), piece.length
    for counted, start in reversed(stated):
        number = number if counted is None else counted
        bars.append(NumberedBar(number, start, end))
        end = start
    return bars[::-1]


def written_span(bars: Sequence[NumberedBar], first: int, last: int) -> Stretch:
    """Bar 1 comes with its upbeat, and a range may reach past the last bar."""
    chosen = [bar for bar in bars if first <= bar.number <= last]
    if not chosen:
        raise DoinuError("no-such-bars", first=bars[0].number, last=bars[-1].number)
    return bars[0].start if first == 1 else chosen[0].start, chosen[-1].end


def route_through(form: Form, start: Fraction, end: Fraction) -> list[Leg]:
    """The legs that lead from start to end without leaving; none if no pass does."""
    visits: list[list[Leg]] = []
    for leg in form.legs:
        enters, leaves = max(start, leg.written_start), min(end, leg.written_end)
        if enters < leaves:
            inside = Leg(leg.sung_start + enters - leg.written_start, enters, leaves - enters)
            if not visits or visits[-1][-1].sung_end != inside.sung_start:
                visits.append([])
            visits[-1].append(inside)
    for visit in visits:
        firsts = [place for place, leg in enumerate(visit) if leg.written_start == start]
        lasts = [place for place, leg in enumerate(visit) if leg.written_end == end]
        if firsts and lasts and firsts[0] <= lasts[-1]:
            ends_the_piece = visit[-1].sung_end == form.legs[-1].sung_end
            return visit[firsts[0] : None if ends_the_piece else lasts[-1] + 1]
    return []


def along(melody: Melody, piece: Piece, route: Sequence[Leg]) -> Melody:
    """The part of the piece's melody that a route covers, with the signs that give that route."""
    shift = melody.end - (piece.form.legs[-1].sung_end if piece.form.legs else piece.length)
    cut = _between(
        melody, max(melody.start, route[0].sung_start + shift), route[-1].sung_end + shift
    )
    if not cut.notes:
        raise DoinuError("bars-without-notes")
    return replace(cut, form=_form_along(piece.form, route, cut.start))


def _between(melody: Melody, start: Fraction, end: Fraction) -> Melody:
    times = melody.event_times
    origin = melody.barlines[bisect_right(melody.barlines, start) - 1]

    def trimmed(place: int) -> Note:
        event, onset = melody.events[place], max(start, times[place])
        duration, lost = min(end, times[place + 1]) - onset, onset - times[place]
        if duration == event.duration:
            return event
        chords = (replace(c, offset=max(Fraction(0), c.offset - lost)) for c in event.marks.chords)
        heard = {chord.offset: chord for chord in chords if chord.offset < duration}
        marks = replace(event.marks, chords=tuple(heard.values()))
        return replace(event, duration=duration, marks=marks)

    def within(timeline: Timeline[T]) -> Timeline[T]:
        return moved_timeline([change for change in timeline if change.time < end], -origin)

    places = range(bisect_right(times, start) - 1, bisect_left(times, end))
    return replace(
        melody,
        events=numbered(list(map(trimmed, places))),
        start=start - origin,
        keys=within(melody.keys),
        meters=within(melody.meters),
        tempos=within(melody.tempos),
    )


def _form_along(form: Form, route: Sequence[Leg], start: Fraction) -> Form:
    # Bars that are skipped on the way in, such as a first ending, are written no more.
    while len(route) > 1 and route[1].written_start > route[0].written_end:
        one, two, *rest = route
        joined = Leg(one.sung_start, two.written_start - one.length, one.length + two.length)
        route = [joined, *rest]
    jumps = [(old.written_end, new.written_start) for old, new in pairwise(route)]
    if not jumps:
        return STRAIGHT_THROUGH
    first, last = min(map(min, jumps)), max(map(max, jumps))
    # The bracket of a last ending closes after the jump to it.
    if any(sign.time == last and sign.kind is SignKind.START_ENDING for sign in form.signs):
        closings = (s.time for s in form.signs if s.kind is SignKind.END_ENDING and s.time > last)
        last = min(closings, default=last)
    shift, end = start - route[0].written_start, max(leg.written_end for leg in route)
    signs = [
        replace(sign, time=min(sign.time, end) + shift)
        for sign in form.signs
        if (first < sign.time <= last if sign.kind in CLOSING else first <= sign.time < last)
        or (sign.kind is SignKind.CODA and sign.time == last)
    ]
    signed = form_of(signs, end + shift, start=start)
    same = [(leg.written_start - shift, leg.length) for leg in signed.legs] == [
        (leg.written_start, leg.length) for leg in route
    ]
    return signed if same else STRAIGHT_THROUGH
