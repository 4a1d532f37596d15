"""Where each note stands in its bar, phrase and tune. Times are in 24ths of a quarter note."""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...analysis.viewpoints import Ints
from ...music.melody import Melody
from ...music.meter import Meter, metric_level
from ...music.ticks import in_ticks

QUARTER = 24
USUAL_METERS = ("2/4", "3/4", "4/4", "6/8", "3/8", "9/8", "6/4", "2/2", "3/2", "4/2", "free")
OTHER_METER = len(USUAL_METERS)


class Grid(NamedTuple):
    """A bar. Free metre has one of a quarter note, which is never felt as a barline."""

    kind: int
    beat: int
    is_uneven: bool  # its beats differ in length
    levels: Ints  # at each time: 0 on the downbeat, and higher for weaker places
    room: Ints  # from each time to the next stronger place, or the barline


@cache
def grid_of(meter: Meter) -> Grid:
    length = max(1, int(meter.bar_length * QUARTER)) if meter.count else QUARTER
    levels = np.array([metric_level(meter, Fraction(time, QUARTER)) for time in range(length)])
    # Unequal beats are grouped by no stronger place, so each ends at the next.
    is_uneven = len(set(meter.beats)) > 1
    room = [
        1 + np.argmax(np.append(levels[time + 1 :] < (max(level, 3) if is_uneven else level), True))
        for time, level in enumerate(levels)
    ]
    kind = USUAL_METERS.index(str(meter)) if str(meter) in USUAL_METERS else OTHER_METER
    return Grid(
        kind, max(1, int(max(meter.beats, default=1) * QUARTER)), is_uneven, levels, np.array(room)
    )


class Places:
    """Each array has a value for every note."""

    def __init__(self, melody: Melody) -> None:
        self.size = size = len(melody.notes)
        meters, positions = zip(*map(melody.place_in_bar, melody.onsets), strict=True)
        distinct = {meter: number for number, meter in enumerate(dict.fromkeys(meters))}
        grids = [grid_of(meter) for meter in distinct]
        which = np.array([distinct[meter] for meter in meters])
        lengths = np.array([len(grid.levels) for grid in grids])
        self.meter = np.array([grid.kind for grid in grids])[which]
        self.is_free = self.meter == USUAL_METERS.index("free")
        self.beat = np.array([grid.beat for grid in grids])[which]
        self._is_uneven = np.array([grid.is_uneven for grid in grids])[which]
        self.bar = lengths[which]
        # Add a note's place in its bar to its `grid`, and look it up in `levels` or `room`.
        self.grid = (np.cumsum(lengths) - lengths)[which]
        self.levels = np.concatenate([grid.levels for grid in grids])
        self.room = np.concatenate([grid.room for grid in grids])

        self.position = _times(positions) % self.bar
        self.level = self.levels[self.grid + self.position]
        self.duration = np.maximum(1, _times(melody.durations))
        self.rest_after = _times(melody.rests_after)
        keys = [melody.key_at(onset) for onset in melody.onsets]
        self.tonic = np.array([key.tonic_pitch_class for key in keys])
        self.mode = np.array([key.mode.value for key in keys])

        signatures = np.array([key.signature for key in keys])
        self._flattest = signatures - 1

        starts, stops = np.array(melody.phrases).T
        self.phrase = np.repeat(np.arange(len(starts)), stops - starts)
        self.phrases_left = len(starts) - 1 - self.phrase
        self.into_phrase = np.arange(size) - starts[self.phrase]
        self.to_phrase_end = stops[self.phrase] - 1 - np.arange(size)

    def is_chromatic(self, pitches: Ints) -> NDArray[np.bool_]:
        """Whether each note's pitch, along the last axis, lies outside its key's scale."""
        outside: NDArray[np.bool_] = (7 * pitches - self._flattest) % 12 >= 7
        return outside

    def is_against_beat(
        self, slots: Ints | int, positions: Ints, durations: Ints
    ) -> NDArray[np.bool_]:
        """Whether a note is held past a stronger place, from off the beat or, in 5/8, to there."""
        grid, ends = self.grid[slots], (positions + durations) % self.bar[slots]
        starts_off, ends_off = self.levels[grid + positions] > 2, self.levels[grid + ends] > 2
        is_loose = starts_off | (ends_off & self._is_uneven[slots])
        against: NDArray[np.bool_] = (durations > self.room[grid + positions]) & is_loose
        return against


def _times(lengths: tuple[Fraction, ...]) -> Ints:
    return np.array([in_ticks(each, QUARTER) for each in lengths])


def near(values: Ints, slots: Ints, beyond: int) -> Ints:
    """The values at some slots, and `beyond` for those outside the tune."""
    inside = (slots >= 0) & (slots < len(values))
    return np.where(inside, values[np.where(inside, slots, 0)], beyond)
