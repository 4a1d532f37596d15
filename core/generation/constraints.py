"""What a new line of pitches or durations must satisfy. Generators see nothing else.

A slot is one note. Its value is a MIDI number, or a duration in ticks.
"""

from dataclasses import dataclass
from typing import Literal

from ..analysis.viewpoints import Viewpoint
from ..messages import Message

Line = tuple[int, ...]  # a value for every slot


@dataclass(frozen=True)
class Relation:
    """Spans of one length, which may overlap, that agree in a viewpoint."""

    viewpoint: Viewpoint
    starts: tuple[int, ...]
    length: int
    origin: Message  # what to call it in a conflict
    is_pinned: bool = False


@dataclass(frozen=True)
class Contrast:
    """Spans of one length that must all differ from one another."""

    starts: tuple[int, ...]
    length: int
    origin: Message


@dataclass(frozen=True)
class Shift:
    """A span whose pitches lie a fixed number of semitones above another's."""

    source: int
    target: int
    length: int
    semitones: int
    origin: Message


@dataclass(frozen=True)
class Stretch:
    """Slots that follow one another without a rest, and whose durations have a fixed sum."""

    start: int
    stop: int
    total: int
    bar: int  # where it starts, as the score numbers bars
    past_barline: int
    bar_length: int  # 0 in free metre


@dataclass(frozen=True)
class Constraints:
    attribute: Literal["pitch", "duration"]
    allowed: tuple[frozenset[int], ...]  # for each slot
    relations: tuple[Relation, ...] = ()
    stretches: tuple[Stretch, ...] = ()  # for durations: they cover every slot, in order
    ticks_per_quarter: int = 1
    reference: Line | None = None  # the line being varied, if any; it may break the constraints
    contrasts: tuple[Contrast, ...] = ()
    shifts: tuple[Shift, ...] = ()
    largest_step: int | None = None  # between successive pitches, unless both are fixed
