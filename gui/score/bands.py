"""Where the bands of patterns lie on a line.

A band is a box with its label in the outer row and its children inside, toward the staff.
Melodic bands stand above all of a line's ink and rhythmic ones hang below it.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF

from ...core.analysis.structure import Pattern, Structure
from ...core.music.melody import Melody, Span
from .engraving import Line

# In staff spaces.
ROW = 2.0
_INSET = 0.25
_CLEARANCE = 0.5  # between the ink and a lane
_OVERHANG = 1.0  # past the outer noteheads, where the neighbours leave room
_OPEN_END = 2.0


class Lanes(NamedTuple):
    """Levels of nesting, above the staff and below it."""

    melodic: int = 1
    rhythmic: int = 1


class Band(NamedTuple):
    """The part of an occurrence that lies on one line, in that line's coordinates."""

    pattern: Pattern
    span: Span
    depth: int
    box: QRectF
    label_row: QRectF
    open_left: bool
    open_right: bool


class _Occurrence(NamedTuple):
    pattern: Pattern
    span: Span
    first_place: int
    last_place: int
    children: list["_Occurrence"]
    levels: int


def lane_height(levels: int, space: float) -> float:
    """The room that a line keeps on one side for so many levels."""
    return (_CLEARANCE + _band_height(levels)) * space


def _band_height(levels: int) -> float:
    return levels * ROW + (levels - 1) * _INSET


class Overlay:
    """A structure laid over a melody, ready to be cut into lines."""

    def __init__(self, melody: Melody, structure: Structure) -> None:
        places = melody.note_places
        self._melodic = _occurrences(structure.melodic, (0, len(places)), places)
        self._rhythmic = _occurrences(structure.rhythmic, (0, len(places)), places)
        self.lanes = Lanes(max(1, _levels(self._melodic)), max(1, _levels(self._rhythmic)))

    def bands(self, line: Line, room: Lanes, headroom: float = 0.0) -> list[Band]:
        """Parents come before their children. Bands that need more than `room` are flattened."""
        space = line.scale.space
        bands: list[Band] = []
        for occurrences, needed, kept, base, direction in (
            (self._melodic, self.lanes.melodic, room.melodic, -headroom * space, -1),
            (self._rhythmic, self.lanes.rhythmic, room.rhythmic, line.height, 1),
        ):
            step = direction * space * min(1, _band_height(kept) / _band_height(needed))
            base += direction * _CLEARANCE * space
            bands += _bands(occurrences, line, base, step, needed, depth=0)
        return bands


def _levels(occurrences: Sequence[_Occurrence]) -> int:
    return max((occurrence.levels for occurrence in occurrences), default=0)


def _occurrences(
    patterns: Sequence[Pattern], within: Span, places: Sequence[int]
) -> list[_Occurrence]:
    found = []
    for pattern in patterns:
        spans = pattern.occurrences
        for span in spans[bisect_left(spans, within[:1]) : bisect_left(spans, within[1:])]:
            start, stop = span
            if stop <= within[1]:
                children = _occurrences(pattern.children, span, places)
                levels = 1 + _levels(children)
                found.append(
                    _Occurrence(pattern, span, places[start], places[stop - 1], children, levels)
                )
    return found


def _bands(
    occurrences: Sequence[_Occurrence],
    line: Line,
    base: float,
    step: float,
    levels: int,
    depth: int,
) -> Iterator[Band]:
    """`step` is the height of a staff space, signed away from the staff."""
    opening, closing = line.heads[0].place, line.heads[-1].place
    for pattern, span, first, last, children, own_levels in occurrences:
        if last < opening or first > closing:
            continue
        open_left = first < opening or (first == opening and line.tied_from)
        open_right = last > closing or (last == closing and line.tied_on)
        left, right = _ends(line, first, last, share=1 - depth / max(levels, 2))
        if open_left:
            left = line.heads[0].box.left() - _OPEN_END * line.scale.space
        if open_right:
            right = line.staff.right() + line.scale.space
        outer = base + step * _band_height(own_levels)
        box = QRectF(left, base, right - left, outer - base).normalized()
        label_row = QRectF(left, outer, right - left, -step * ROW).normalized()
        yield Band(pattern, span, depth, box, label_row, open_left, open_right)
        yield from _bands(children, line, base + step * _INSET, step, levels, depth + 1)


def _ends(line: Line, first_place: int, last_place: int, share: float) -> tuple[float, float]:
    """A band overhangs its notes by a share of the room, which is less the deeper it is nested."""
    heads = line.heads
    first = bisect_left(heads, first_place, key=lambda head: head.place)
    last = bisect_right(heads, last_place, key=lambda head: head.place) - 1

    def overhang(gap: int) -> float:
        """Into the gap before the head of that index."""
        most = _OVERHANG * line.scale.space
        if 0 < gap < len(heads):
            most = min(most, 0.4 * max(0, heads[gap].box.left() - heads[gap - 1].box.right()))
        return share * most

    return heads[first].box.left() - overhang(first), heads[last].box.right() + overhang(last + 1)
