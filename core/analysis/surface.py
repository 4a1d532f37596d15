"""A melody reduced to the integers that analysis reads, free of its key."""

from statistics import median_low
from typing import NamedTuple, Self

from ..music.melody import Melody
from ..music.ticks import in_ticks
from .viewpoints import VIEWPOINTS

TICKS_PER_QUARTER = 2**8 * 3**3 * 5**2 * 7 * 11 * 13  # exact for the tuplets that are written
REST = "rest"  # the silence before a note, named like a viewpoint

Value = tuple[int, ...]  # one number for each part of a linked name


class Surface(NamedTuple):
    """Quick to hash, so that it can key the caches."""

    pitches: tuple[int, ...]  # semitones above the lower median
    durations: tuple[int, ...]  # ticks
    rests: tuple[int, ...]  # ticks between each note and the next

    @classmethod
    def of(cls, melody: Melody) -> Self:
        centre = median_low(melody.pitches or (0,))
        return cls(
            tuple(pitch - centre for pitch in melody.pitches),
            tuple(in_ticks(each, TICKS_PER_QUARTER) for each in melody.durations),
            tuple(in_ticks(each, TICKS_PER_QUARTER) for each in melody.rests_after[:-1]),
        )

    def values(self, name: str) -> list[Value]:
        """The values of a name such as "int+d3pc", from the first note that has one."""
        columns = [self._column(part) for part in name.split("+")]
        shortest = min(map(len, columns))
        return list(zip(*(column[len(column) - shortest :] for column in columns), strict=True))

    def _column(self, name: str) -> list[int]:
        if name == REST:
            return list(self.rests)
        viewpoint = VIEWPOINTS[name]
        attributes = self.pitches if viewpoint.attribute == "pitch" else self.durations
        return list(viewpoint.sequence(attributes).tolist())
