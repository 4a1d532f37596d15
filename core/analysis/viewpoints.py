"""Viewpoints: the ways in which two passages can be alike (Conklin and Witten, 1995).

Each is one function of a note and the note before it. It works on whole arrays and broadcasts, so
discovery, styles and generation all share it. Pitches are MIDI numbers; durations are integers
in any common unit.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

Ints = NDArray[np.int64]
LARGEST_STEP = 2  # semitones


@dataclass(frozen=True)
class Viewpoint:
    name: str
    attribute: Literal["pitch", "duration"]
    reach: int  # earlier notes that a value depends on: 0 or 1
    value: Callable[[Ints, Ints], Ints]  # of (previous, current)

    def sequence(self, attributes: ArrayLike) -> Ints:
        """The values along the last axis: one for each note, less `reach`."""
        line = np.asarray(attributes, dtype=np.int64)
        return self.value(line[..., : line.shape[-1] - self.reach], line[..., self.reach :])


def _itself(previous: Ints, current: Ints) -> Ints:
    return current + 0 * previous  # broadcast like the others


def _direction(previous: Ints, current: Ints) -> Ints:
    return np.asarray(np.sign(current - previous))


def _steps_and_leaps(previous: Ints, current: Ints) -> Ints:
    is_leap = np.abs(current - previous) > LARGEST_STEP
    return _direction(previous, current) * np.where(is_leap, 2, 1)


PITCH = Viewpoint("pitch", "pitch", 0, _itself)
INTERVAL = Viewpoint("int", "pitch", 1, lambda previous, current: current - previous)
INTERVAL_CLASS = Viewpoint("intpc", "pitch", 1, lambda previous, current: (current - previous) % 12)
FIVE_POINT_CONTOUR = Viewpoint("5pc", "pitch", 1, _steps_and_leaps)
THREE_POINT_CONTOUR = Viewpoint("3pc", "pitch", 1, _direction)
DURATION = Viewpoint("dur", "duration", 0, _itself)
DURATION_CONTOUR = Viewpoint("d3pc", "duration", 1, _direction)

# Strictest first.
MELODIC = (PITCH, INTERVAL, INTERVAL_CLASS, FIVE_POINT_CONTOUR, THREE_POINT_CONTOUR)
VIEWPOINTS = {viewpoint.name: viewpoint for viewpoint in (*MELODIC, DURATION, DURATION_CONTOUR)}


def linked_viewpoints(name: str) -> tuple[Viewpoint, ...]:
    """The viewpoints in a name such as "int" or "int+d3pc"."""
    return tuple(VIEWPOINTS[part] for part in name.split("+"))


def looseness(name: str) -> tuple[int, int]:
    """Sorts names from the strictest."""
    viewpoint, *links = linked_viewpoints(name)
    return list(VIEWPOINTS).index(viewpoint.name), -len(links)
