"""A melody's lines stacked down the page, each engraved only when it is needed.

A long melody is broken into lines part by part. Until then a part has an estimated height, and
so has a line until it is engraved. After an edit the old heights are the estimates, so that
nothing moves unless its own height has changed.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from typing import NamedTuple

from PySide6.QtGui import QColor

from ...core.music.melody import Melody
from ...core.notation.bars import Notation
from ...core.notation.parts import PART_EVENTS, parts_of, with_free_bars_divided
from ...core.notation.systems import System
from .bands import Lanes, lane_height
from .engraving import Line, Scale, lines_on_screen, systems_of
from .typesetting import helper

_SHARED_LINES = 12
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
    heights: list[int] = field(default_factory=list)  # of each line's ink, true or estimated
    systems: list[System] = field(default_factory=list)
    lines: dict[int, Line] = field(default_factory=dict)
    top: int = 0


class Sheet:
    def __init__(self, melody: Melody, scale: Scale, lanes: Lanes) -> None:
        self.scale, self.lanes = scale, lanes
        self.headroom = 0.0  # staff spaces between the ink and the melodic lane
        self._parts: list[_Part] = []
        self.set_melody(melody)

    def set_melody(self, melody: Melody) -> None:
        self._notation = Notation(with_free_bars_divided(melody), breaths=False)
        earlier, self._parts = self._parts, [_Part(*part) for part in parts_of(self._notation)]
        for part, old in zip(self._parts, earlier, strict=False):
            if abs(len(part.places) - len(old.places)) < PART_EVENTS / 4:
                part.heights = old.heights
        self._stack()

    def set_scale(self, scale: Scale) -> None:
        self.scale = scale
        self._parts = [_Part(part.bars, part.places) for part in self._parts]
        self._stack()

    def set_room(self, lanes: Lanes, headroom: float, watched: float) -> int:
        """Returns how far the line at the watched height has moved."""
        above = sum(bottom <= watched for *_, bottom in self._rooms_between(0, watched))
        self.lanes, self.headroom, before = lanes, headroom, self._around
        self._stack()
        return above * (self._around - before)

    def engrave_between(self, top: float, bottom: float, ink: QColor) -> None:
        # One at a time, unless the work is shared: a true height may push the rest out of sight.
        while self._engrave_some(top, bottom, ink, _SHARED_LINES if helper.is_ready else 1):
            pass

    def engrave_opening(self, top: float, ink: QColor) -> bool:
        """One more line of the first part, from that height on. Whether there was any."""
        bottom = self._parts[1].top if len(self._parts) > 1 else self.height
        return top < bottom and self._engrave_some(top, bottom - 1, ink, 1)

    def line_of(self, place: int, ink: QColor) -> Placed:
        """The line on which an event starts, engraved now if need be."""
        part = next(part for part in self._parts if place in part.places)
        self._break(part)
        lasts = (system.bars[-1].notes[-1] for system in part.systems)
        index = next(index for index, note in enumerate(lasts) if note.place >= place)
        if index not in part.lines:
            self._engrave([(part, index)], ink)
        return self._placed(part, index, *self._edges(part)[index : index + 2])

    def lines_between(self, top: float, bottom: float) -> Iterator[Placed]:
        """Of those that are engraved."""
        for part, index, *room in self._rooms_between(top, bottom):
            if index in part.lines:
                yield self._placed(part, index, *room)

    def _engrave_some(self, top: float, bottom: float, ink: QColor, most: int) -> bool:
        rooms = self._rooms_between(top, bottom)
        wanted = [(part, index) for part, index, _, _ in rooms if index not in part.lines][:most]
        if unbroken := [part for part, _ in wanted if not part.systems]:
            self._break(unbroken[0])
        elif wanted:
            self._engrave(wanted, ink)
        return bool(wanted)

    def _rooms_between(self, top: float, bottom: float) -> Iterator[tuple[_Part, int, int, int]]:
        first, stop = (bisect_right(self._parts, y, key=lambda p: p.top) for y in (top, bottom))
        for part in self._parts[max(0, first - 1) : stop]:
            for index, (start, end) in enumerate(pairwise(self._edges(part))):
                if start <= bottom and end > top:
                    yield part, index, start, end

    def _edges(self, part: _Part) -> list[int]:
        return list(accumulate((ink + self._around for ink in part.heights), initial=part.top))

    def _placed(self, part: _Part, index: int, top: int, bottom: int) -> Placed:
        return Placed(part.lines[index], top + self._above, top, bottom)

    def _break(self, part: _Part) -> None:
        if not part.systems:
            part.systems = systems_of(self._notation, part.bars, self.scale)
            count = len(part.systems)
            part.heights = (part.heights + part.heights[-1:] * count)[:count]
            self._stack()

    def _engrave(self, wanted: Sequence[tuple[_Part, int]], ink: QColor) -> None:
        lines = lines_on_screen([part.systems[index] for part, index in wanted], self.scale, ink)
        for (part, index), line in zip(wanted, lines, strict=True):
            part.lines[index], part.heights[index] = line, round(line.height)
        self._stack()

    def _stack(self) -> None:
        width, space, _ = self.scale
        self._above, below = room_around(self.lanes, space)
        self._above += round(self.headroom * space)
        self._around = self._above + below  # the room of a line, less its ink
        self.height = 0
        for part in self._parts:
            if not part.heights:
                lines = max(1, round(len(part.places) * _USUAL_NOTE_WIDTH * space / width))
                part.heights = [round(_USUAL_INK_HEIGHT * space)] * lines
            part.top = self.height
            self.height += sum(part.heights) + len(part.heights) * self._around


def room_around(lanes: Lanes, space: float) -> tuple[int, int]:
    """What a line keeps above its ink, and below it."""
    above, below = (round(lane_height(levels, space) + _PADDING * space) for levels in lanes)
    return above, below
