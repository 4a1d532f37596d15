"""What lies under the pointer, given in a line's coordinates."""

from bisect import bisect_left
from collections.abc import Sequence

from PySide6.QtCore import QPointF

from ...core.music.melody import Melody
from .bands import Band
from .engraving import Head, Line

_REACH = 2  # staff spaces


def band_at(bands: Sequence[Band], point: QPointF) -> Band | None:
    """The innermost one."""
    return next((band for band in reversed(bands) if band.box.contains(point)), None)


def note_at(melody: Melody, line: Line, point: QPointF) -> int | None:
    """The index of the note in whose column the point lies, so its stem and words count too."""
    nearest = nearest_head(line.heads, point)
    if is_in_column(line, nearest, point) and melody.events[nearest.place].pitch:
        return bisect_left(melody.note_places, nearest.place)
    return None


def nearest_head(heads: Sequence[Head], point: QPointF) -> Head:
    return min(heads, key=lambda head: abs(head.box.center().x() - point.x()))


def is_in_column(line: Line, head: Head, point: QPointF) -> bool:
    is_near = abs(head.box.center().x() - point.x()) <= _REACH * line.scale.space
    return is_near and 0 <= point.y() <= line.height
