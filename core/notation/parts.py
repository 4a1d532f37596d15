"""Cuts a long melody into parts that can be broken into lines apart from each other."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from ..music.melody import Melody
from .bars import Notation

PART_EVENTS = 160


class Part(NamedTuple):
    bars: range
    places: range  # the events that start in it


def with_free_bars_divided(melody: Melody) -> Melody:
    """Parts end at barlines, so a very long passage without any is given a few."""
    times, added = melody.event_times, []
    ends = (*(change.time for change in melody.meters[1:]), melody.end)
    for change, end in zip(melody.meters, ends, strict=True):
        if change.value.is_free:
            first, stop = bisect_left(times, change.time), bisect_left(times, end)
            cuts = times[first + PART_EVENTS : max(0, stop - PART_EVENTS) : PART_EVENTS]
            added += [replace(change, time=time) for time in cuts]
    meters = sorted((*melody.meters, *added), key=lambda change: change.time)
    return replace(melody, meters=tuple(meters)) if added else melody


def parts_of(notation: Notation) -> list[Part]:
    """Counted from the start, so that an edit moves no cut before it and few after it."""
    times, edges = notation.melody.event_times, notation.edges
    cuts = [0, *_cuts(notation), len(notation)] if len(notation) else []
    return [
        Part(range(start, stop), range(*(bisect_left(times, edges[bar]) for bar in (start, stop))))
        for start, stop in pairwise(cuts)
    ]


def _cuts(notation: Notation) -> Iterator[int]:
    """After a fourth bar, where a line is likely to end anyway."""
    times, edges = notation.melody.event_times, notation.edges
    latest = upbeat = int(times[0] > edges[0])
    for time in times[PART_EVENTS:-PART_EVENTS:PART_EVENTS]:
        bar = bisect_right(edges, time) - 1
        if not notation.melody.place_in_bar(edges[bar])[0].is_free:
            bar -= (bar - upbeat) % 4
        if bar > latest:
            yield (latest := bar)
