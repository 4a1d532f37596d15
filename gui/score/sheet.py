"""A melody's lines stacked down the page. A long one is engraved in parts, as they are needed."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtGui import QColor

from ...core.music.melody import Melody
from ...core.notation.bars import Notation
from .bands import Lanes, lane_height
from .engraving import Line, Scale, engrave

PART_EVENTS = 160
# In staff spaces.
_PADDING = 1.0  # above and below each line with its lanes
_USUAL_NOTE_WIDTH, _USUAL_INK_HEIGHT = 4.5, 9.0


class Placed(NamedTuple):
    line: Line
    y: float  # of its ink
    top: float  # of its room, lanes included
    bottom: float


@dataclass
class _Part:
    bars: range
    places: range  # the events that start in it
    lines: list[Line] = field(default_factory=list)
    placed: list[Placed] = field(default_factory=list)
    top: float = 0.0
    bottom: float = 0.0


class Sheet:
    def __init__(self, melody: Melody, scale: Scale, lanes: Lanes) -> None:
        self._notation = Notation(_with_free_bars_divided(melody), breaths=False)
        self._parts = list(_parts(self._notation))
        self.scale, self.lanes = scale, lanes
        self.headroom = 0.0  # staff spaces between the ink and the melodic lane
        self._stack()

    @property
    def height(self) -> float:
        """Parts that are not engraved yet count with an estimate."""
        return self._parts[-1].bottom if self._parts else 0.0

    def set_scale(self, scale: Scale) -> None:
        self.scale = scale
        for part in self._parts:
            part.lines = []
        self._stack()

    def set_lanes(self, lanes: Lanes) -> None:
        self.lanes = lanes
        self._stack()

    def set_headroom(self, spaces: float) -> None:
        self.headroom = spaces
        self._stack()

    def engrave_between(self, top: float, bottom: float, ink: QColor) -> bool:
        """Whether there was anything left to engrave there."""
        engraved = False
        for part in self._parts:
            if not part.lines and part.top < bottom and part.bottom > top:
                self._engrave(part, ink)
                engraved = True
        return engraved

    def line_of(self, place: int, ink: QColor) -> Placed:
        """The line on which an event starts, engraved now if need be."""
        part = next(part for part in self._parts if place in part.places)
        if not part.lines:
            self._engrave(part, ink)
        return next(placed for placed in part.placed if placed.line.heads[-1].place >= place)

    def lines_between(self, top: float, bottom: float) -> Iterator[Placed]:
        """Of those that are engraved."""
        for part in self._parts:
            yield from (one for one in part.placed if one.top <= bottom and one.bottom > top)

    def _engrave(self, part: _Part, ink: QColor) -> None:
        part.lines = engrave(self._notation, part.bars, self.scale, ink)
        self._stack()

    def _stack(self) -> None:
        width, space, _ = self.scale
        above, below = (round(lane_height(n, space) + _PADDING * space) for n in self.lanes)
        above += round(self.headroom * space)
        y = 0.0
        for part in self._parts:
            part.top, part.placed = y, []
            for line in part.lines:
                bottom = y + above + round(line.height) + below
                part.placed.append(Placed(line, y + above, y, bottom))
                y = bottom
            if not part.lines:
                lines = max(1, round(len(part.places) * _USUAL_NOTE_WIDTH * space / width))
                y += lines * (above + round(_USUAL_INK_HEIGHT * space) + below)
            part.bottom = y


def _with_free_bars_divided(melody: Melody) -> Melody:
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


def _parts(notation: Notation) -> Iterator[_Part]:
    """Of about equal size, and cut after every fourth bar, where a line is likely to end anyway."""
    times, edges = notation.melody.event_times, notation.edges
    if not len(notation):
        return
    count = max(1, len(times) // PART_EVENTS)
    upbeat = int(times[0] > edges[0])
    bars = (bisect_right(edges, times[len(times) * i // count]) - 1 for i in range(1, count))
    cuts = {
        bar if notation.melody.place_in_bar(edges[bar])[0].is_free else bar - (bar - upbeat) % 4
        for bar in bars
    }
    for start, stop in pairwise([0, *sorted(cut for cut in cuts if cut > upbeat), len(notation)]):
        places = range(bisect_left(times, edges[start]), bisect_left(times, edges[stop]))
        yield _Part(range(start, stop), places)
