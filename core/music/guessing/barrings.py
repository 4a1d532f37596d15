"""Every way to bar a tune in a common metre, and the evidence for each.

A place is a metre and a sixteenth of its bar. One network gives each note a probability for every
place, from the notes around it. A barring puts one note, the anchor, on a place, which settles
all the others. A second network ranks the barrings.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from ..meter import Meter, metric_level
from .line import TICKS, Ints, Line, binned, floats, looked_up, neighbours, one_hot, table
from .network import Floats, log_softmax, shipped_network
from .tonic import scale_degrees

PLACE_NETWORK, BARRING_NETWORK = "meter-places", "meter-barrings"

METERS = tuple(
    Meter(count, unit)
    for unit, counts in ((4, (2, 3, 4, 6)), (8, (3, 6, 9, 12)), (2, (2, 3)))
    for count in counts
)
PLACES = tuple(
    (meter, Fraction(step, 4)) for meter in METERS for step in range(int(4 * meter.bar_length))
)
OPENING_NOTES = 128  # later notes say little more about the first bar

_STEP = TICKS // 4
_BAR_STEPS = np.array([int(4 * meter.bar_length) for meter in METERS])
_FIRST_PLACES = np.cumsum(_BAR_STEPS) - _BAR_STEPS
_METER_OF = np.repeat(np.arange(len(METERS)), _BAR_STEPS)
_SIZES, _FIRSTS = _BAR_STEPS[_METER_OF], _FIRST_PLACES[_METER_OF]
_PHASES = np.arange(len(PLACES)) - _FIRSTS
_LEVELS = np.array([metric_level(meter, place) for meter, place in PLACES])
_LEVEL_COUNT = 5
_PLACES_AT_LEVEL = np.add.reduceat(one_hot(_LEVELS, _LEVEL_COUNT), _FIRST_PLACES)[_METER_OF]

_GAP_EDGES = (10, 14, 20, 28, 42, 60, 84, 120, 168)  # ticks, between the usual note values
_NEARBY = 2 * _STEP * np.array([*range(-12, 0), *range(1, 13)])
_PERIODS = 2 * _STEP * np.array([2, 3, 4, 6, 8, 9, 12, 16, 18, 24, 32, 36, 48, 64])
_SLIP_COST = 14.0  # log probability
_SLIP_EVERY = 4  # notes


@dataclass(frozen=True)
class Barrings:
    line: Line

    @cached_property
    def on_grid(self) -> Ints:
        """The notes on the main grid of sixteenths, which triplets miss. The anchor is first."""
        offsets = self.line.onsets % _STEP
        return np.flatnonzero(offsets == np.bincount(offsets, self.line.gaps).argmax())

    @cached_property
    def _recurrence(self) -> Floats:
        """How often an onset, a length, a pitch and a contour come back after each period."""
        line = self.line
        later = line.notes_at(_PERIODS)
        found = later >= 0
        chances = (line.onsets[:, None] + _PERIODS <= line.onsets[-1]).sum(axis=0) + 2
        viewpoints = (line.gaps, line.pitches, np.sign(line.intervals))
        matches = [found, *(found & (values[later] == values[:, None]) for values in viewpoints)]
        shares = np.sum(matches, axis=1) / chances
        return floats(3 * (shares - shares.mean(axis=1, keepdims=True))).reshape(1, -1)

    def place_features(self) -> Floats:
        """A row for each note on the grid."""
        line = self.line
        gaps = binned(line.gaps, _GAP_EDGES)
        nearby = line.notes_at(_NEARBY)
        features = table(
            len(line),
            neighbours(gaps, 3, 3),
            neighbours(line.interval_kinds, 3, 2),
            neighbours(one_hot(scale_degrees(line), 12), 1, 1),
            neighbours(line.rests > 0, 2, 2),
            nearby >= 0,
            looked_up(line.lengths, nearby) / 2,
            (nearby >= 0) & (line.pitches[nearby] == line.pitches[:, None]),
            np.sqrt(gaps.mean(axis=0, keepdims=True)),
            self._recurrence,
        )
        return features[self.on_grid]

    def features(self) -> Floats:
        """A row for each place that the anchor may have."""
        line, notes = self.line, self.on_grid
        count = len(notes)
        steps = (line.onsets[notes] - line.onsets[notes[0]]) // _STEP
        places = _FIRSTS + (_PHASES + steps[:, None]) % _SIZES
        chances = log_softmax(shipped_network(PLACE_NETWORK)(self.place_features()))
        fits = np.maximum(np.take_along_axis(chances, places, axis=1), -12)
        summaries = [
            fits.mean(axis=0),
            _with_slips(fits) / count,
            4 * np.exp(fits).mean(axis=0),
            *(fits[part].mean(axis=0) / 2 for part in np.s_[:2, :8, :20, -1:, -6:]),
        ]
        scores = np.transpose(summaries)
        best_in_meter = np.maximum.reduceat(scores, _FIRST_PLACES)[_METER_OF]

        levels = one_hot(_LEVELS[places], _LEVEL_COUNT)
        struck = levels.sum(axis=0)
        passed = _PLACES_AT_LEVEL * (steps[-1] + 1) / _SIZES[:, None]
        bars = (_PHASES + steps[-1]) // _SIZES + (_PHASES == 0)
        return table(
            len(PLACES),
            np.maximum(scores - best_in_meter, -4),
            np.maximum(best_in_meter - scores.max(axis=0), -4),
            one_hot(_METER_OF, len(METERS)),
            binned(-_PHASES % _SIZES, (1, 2, 3, 4, 5, 6, 7, 8, 9, 12, 13)),
            levels[0],
            levels[-1],
            np.minimum(struck / np.maximum(passed, 1), 1),
            np.tensordot(line.lengths[notes], levels, 1) / (struck + 1),
            one_hot(bars % 4, 4),
            np.log2(bars + 1) / 3,
            np.log2(count / (bars + 1)) / 2,
        )

    def scores(self) -> Floats:
        return shipped_network(BARRING_NETWORK)(self.features())[:, 0]


def _with_slips(fits: Floats) -> Floats:
    """Each barring's total fit if the tune may, at a cost, drop or add beats further on."""
    stretches = np.add.reduceat(fits, np.arange(0, len(fits), _SLIP_EVERY))
    total = np.zeros(len(PLACES), np.float32)
    for stretch in stretches[::-1]:
        slipped = np.maximum.reduceat(total, _FIRST_PLACES)[_METER_OF] - _SLIP_COST
        total = stretch + np.maximum(total, slipped)
    return total
