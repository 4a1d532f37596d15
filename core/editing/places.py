"""Finds events, bars and tuplets, and the passes of a repeat in which each is sung."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator
from fractions import Fraction
from itertools import accumulate
from math import lcm
from typing import NamedTuple

from ..music.form import Leg
from ..music.melody import Melody
from ..music.note import Note
from ..notation.values import is_plain, odd_part

FREE_BAR = Fraction(4)  # what stands for a bar where the metre is free


class Run(NamedTuple):
    """Events that follow one another on the page."""

    start: Fraction  # on the sung clock
    events: tuple[Note, ...]

    @property
    def length(self) -> Fraction:
        return length_of(self.events)

    @property
    def onsets(self) -> list[Fraction]:
        return list(accumulate((event.duration for event in self.events[:-1]), initial=self.start))

    @property
    def stop(self) -> Fraction:
        return self.start + self.length


class Tuplet(NamedTuple):
    start: Fraction
    stop: Fraction
    ratio: Fraction  # of a note's length to its written value


def length_of(events: Collection[Note]) -> Fraction:
    return sum((event.duration for event in events), Fraction(0))


def place_at(melody: Melody, time: Fraction) -> int:
    """Of the event that sounds then; at the end, one past the last."""
    return bisect_right(melody.event_times, time) - 1


def event_starting(melody: Melody, time: Fraction) -> Note | None:
    place = place_at(melody, time)
    starts = 0 <= place < len(melody.events) and melody.event_times[place] == time
    return melody.events[place] if starts else None


def places_of(melody: Melody, ids: Collection[int]) -> list[int]:
    wanted = set(ids)
    return [place for place, event in enumerate(melody.events) if event.id in wanted]


def still_in(melody: Melody, ids: Collection[int]) -> tuple[int, ...]:
    return tuple(melody.events[place].id for place in places_of(melody, ids))


def onset_of(melody: Melody, event_id: int) -> Fraction:
    return melody.event_times[places_of(melody, [event_id])[0]]


def ids_between(melody: Melody, start: Fraction, stop: Fraction) -> tuple[int, ...]:
    times = melody.event_times
    return tuple(e.id for e in melody.events[bisect_left(times, start) : bisect_left(times, stop)])


def bar_start(melody: Melody, time: Fraction) -> Fraction:
    return melody.barlines[max(0, bisect_right(melody.barlines, time) - 1)]


def bar_length(melody: Melody, time: Fraction) -> Fraction:
    return melody.place_in_bar(time)[0].bar_length or FREE_BAR


def to_barline(melody: Melody, time: Fraction) -> Fraction:
    """What the bar still lacks at that time; nothing on a barline or in free metre."""
    meter, past_barline = melody.place_in_bar(time)
    return Fraction(0) if meter.is_free else -past_barline % meter.bar_length


def legs_of(melody: Melody) -> tuple[Leg, ...]:
    return melody.form.legs or (Leg(melody.start, melody.start, melody.end - melody.start),)


def page_end(melody: Melody) -> Fraction:
    """On the written clock."""
    return max(leg.written_end for leg in legs_of(melody))


def passes(melody: Melody, start: Fraction, stop: Fraction) -> Iterator[tuple[Fraction, ...]]:
    """Each time that any of a written span is sung: its sung start and stop, and their lead."""
    for leg in legs_of(melody):
        first, last = max(start, leg.written_start), min(stop, leg.written_end)
        if first < last:
            lead = leg.sung_start - leg.written_start
            yield first + lead, last + lead, lead


def in_every_pass(melody: Melody, ids: Collection[int]) -> list[int]:
    """The places of these events, and of the same written events in other passes."""
    places = places_of(melody, ids)
    if not melody.form.legs:
        return places
    written = [melody.form.written_time(time) for time in melody.event_times[:-1]]
    wanted = {written[place] for place in places}
    return [place for place, time in enumerate(written) if time in wanted]


def runs_of(melody: Melody, ids: Collection[int]) -> list[Run]:
    """Each written event once, in runs from the last on the page to the first."""
    times = melody.event_times
    written = {melody.form.written_time(times[at]): at for at in places_of(melody, ids)[::-1]}
    groups: list[list[int]] = []
    reached = None
    for time, place in sorted(written.items()):
        if time != reached or place != groups[-1][-1] + 1:
            groups.append([])
        groups[-1].append(place)
        reached = time + melody.events[place].duration
    return [Run(times[g[0]], melody.events[g[0] : g[-1] + 1]) for g in reversed(groups)]


def tuplet_at(melody: Melody, time: Fraction) -> Tuplet | None:
    times, first = melody.event_times, place_at(melody, time)
    last = first + 1
    if last == len(times) or (is_plain(times[first]) and is_plain(times[last])):
        return None
    while first > 0 and not is_plain(times[first]):
        first -= 1
    while last < len(times) - 1 and not is_plain(times[last]):
        last += 1
    actual = odd_part(lcm(*(each.denominator for each in times[first : last + 1])))
    normal = 1 << (actual.bit_length() - 1)
    return Tuplet(times[first], times[last], Fraction(normal, actual))


def section_end(melody: Melody, time: Fraction) -> Fraction:
    """The next repeat sign, jump, or change of metre or key, or else the end."""
    leg = next(leg for leg in legs_of(melody) if time < leg.sung_end)
    lead = leg.sung_start - leg.written_start
    edges = (
        leg.sung_end,
        *(sign.time + lead for sign in melody.form.signs),
        *(
            end + lead
            for other in melody.form.legs
            for end in (other.written_start, other.written_end)
        ),
        *(change.time for change in melody.meters),
        *(change.time for change in melody.keys),
    )
    return min(edge for edge in edges if edge > time)
