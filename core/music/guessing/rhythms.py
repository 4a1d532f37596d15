"""How likely each gap between two notes is, at a place in the bar and after the gap before.

`python -m training.rhythms` counts them in real tunes. Lengths are in units of a 24th of a quarter
note, which holds both 32nds and triplet 16ths.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from ..meter import Meter
from .line import Ints, floats, one_hot
from .network import Floats, shipped_arrays

MODEL = "rhythms"
UNITS = 24

METERS = (Meter(2, 4), Meter(3, 4), Meter(4, 4), Meter(6, 8), Meter(9, 8), Meter(5, 8))
GAPS = np.array(sorted({*range(0, 96, 3), *range(0, 48, 4), *range(0, 96, 8), *range(96, 193, 6)}))
KINDS = np.searchsorted((3, 4, 6, 8, 9, 12, 18, 24, 36), GAPS)  # of a gap, as the one before
OPENING = KINDS[-1]  # a tune starts as if after a long note

# A state is a metre and a place in its bar.
_STATES = [
    (number, place)
    for number, meter in enumerate(METERS)
    for place in range(int(UNITS * meter.bar_length))
    if place % 3 == 0 or place % 4 == 0
]
METER_OF, PLACE_OF = np.array(_STATES).T
BAR_OF = np.array([int(UNITS * meter.bar_length) for meter in METERS])[METER_OF]
IS_SIMPLE = np.array([meter.unit == 4 for meter in METERS])[METER_OF]

_STATE_AT = np.full((len(METERS), BAR_OF.max()), -1)
_STATE_AT[METER_OF, PLACE_OF] = np.arange(len(_STATES))
FOLLOWING = _STATE_AT[METER_OF[:, None], (PLACE_OF[:, None] + GAPS) % BAR_OF[:, None]]  # or -1

SHAPE = (len(_STATES), OPENING + 1, len(GAPS))

_LEAST_EVIDENCE = 12  # notes, which a wider context is worth
_OTHER_BARS = 0.12  # the share of notes that follow only the beat, as where the metre changes
_OTHER_MUSIC = 0.03  # and of those that follow nothing that was counted
_OWN_EVIDENCE = 3


def counts_in(meter: Meter, places: Sequence[int] | Ints) -> Floats:
    """For notes at these times from a barline."""
    times = np.asarray(places)
    states = _STATE_AT[METERS.index(meter), times[:-1] % int(UNITS * meter.bar_length)]
    gaps = np.minimum(np.searchsorted(GAPS, np.diff(times)), len(GAPS) - 1)
    before = np.append(OPENING, KINDS[gaps[:-1]])[: len(gaps)]
    known = (states >= 0) & (GAPS[gaps] == np.diff(times))
    counts = np.zeros(SHAPE, np.float32)
    np.add.at(counts, (states[known], before[known], gaps[known]), 1)
    return counts


@cache
def gap_chances() -> Floats:
    """By state, kind of the gap before, and gap."""
    counts = shipped_arrays(MODEL)["roots"] ** 2
    landing = PLACE_OF[FOLLOWING]
    is_mixed = ((PLACE_OF[:, None] % 3 > 0) & (landing % 4 > 0)) | (
        (PLACE_OF[:, None] % 4 > 0) & (landing % 3 > 0)
    )
    plainness = np.gcd(landing, UNITS) ** 2 / (GAPS + 12) * np.where(is_mixed, 0.01, 1)
    anything = _backed(floats(np.where(FOLLOWING < 0, 0, plainness))[:, None], 0, 0)
    beat_places = one_hot(np.where(IS_SIMPLE, PLACE_OF % 24, 24 + PLACE_OF % 12), 36)
    in_beat = np.tensordot(beat_places, np.tensordot(beat_places.T, counts, 1), 1)
    by_beat = _backed(in_beat, _backed(in_beat.sum(axis=1, keepdims=True), anything))
    by_place = _backed(counts.sum(axis=1, keepdims=True), by_beat)
    chances = (1 - _OTHER_BARS) * _backed(counts, (by_place + by_beat) / 2) + _OTHER_BARS * by_beat
    return floats((1 - _OTHER_MUSIC) * chances + _OTHER_MUSIC * anything)


@cache
def opening_chances() -> Floats:
    """Of each state, for a tune's first note."""
    counts = shipped_arrays(MODEL)["openings"] + np.gcd(PLACE_OF, UNITS) ** 2 / 100
    return floats(counts / counts.sum())


def adapted_chances(meter: Meter, places: Ints) -> Floats:
    """A tune repeats its own figures. One that occurs once may be a slip, and counts for none."""
    own = np.maximum(counts_in(meter, places) - 1, 0)
    return _backed(own, gap_chances(), _OWN_EVIDENCE)


def _backed(counts: Floats, wider: Floats | float, weight: float = _LEAST_EVIDENCE) -> Floats:
    """The counts as shares, which lean on a wider context where they are few."""
    return floats((counts + weight * wider) / (counts.sum(axis=-1, keepdims=True) + weight))
