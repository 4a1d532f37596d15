"""The mode that the notes show on a given tonic.

This is a rule, since no corpus at hand names its modes reliably. A mode pays for the notes outside
its scale, and a church mode pays a little to start with, so a gapped scale stays major or minor.
"""

from functools import cache
from operator import mul

import numpy as np

from ..key import Key, Mode
from .line import Ints

_STARTING_COSTS = {
    Mode.MAJOR: 0.0,
    Mode.MINOR: 0.05,
    Mode.DORIAN: 0.6,
    Mode.MIXOLYDIAN: 0.6,
    Mode.PHRYGIAN: 0.8,
    Mode.LYDIAN: 1.2,
}
MODES = tuple(_STARTING_COSTS)

_MINOR_THIRD, _MAJOR_THIRD, _SHARP_FOURTH, _FIFTH, _MAJOR_SIXTH, _LEADING_NOTE = 3, 4, 6, 7, 9, 11
_SCALES = {mode: Key(0, mode).pitch_classes for mode in MODES}


def mode_costs(degrees: Ints) -> dict[Mode, float]:
    """How badly each mode fits notes that are given in semitones above the tonic."""
    moves = degrees[np.diff(degrees, append=-1) != 0]
    following = np.append(moves[1:], -1)
    # A sharp fourth that rises leans on the dominant, and a major sixth beside the leading note
    # is the melodic minor's. Neither says much for Lydian or Dorian.
    leans = (moves == _SHARP_FOURTH) & (following == _FIFTH)
    beside_leading_note = (following == _LEADING_NOTE) | (np.roll(moves, 1) == _LEADING_NOTE)
    leans |= (moves == _MAJOR_SIXTH) & beside_leading_note
    counts = np.bincount(moves, np.where(leans, 0.1, 1), minlength=12)
    evidence = np.sqrt(counts * min(1, 100 / len(moves))).tolist()
    return {
        mode: cost + sum(map(mul, _prices(mode), evidence))
        for mode, cost in _STARTING_COSTS.items()
    }


@cache
def _prices(mode: Mode) -> tuple[float, ...]:
    return tuple(_price(mode, degree) for degree in range(12))


def _price(mode: Mode, degree: int) -> float:
    if degree in _SCALES[mode]:
        return 0
    if degree in (_MINOR_THIRD, _MAJOR_THIRD):
        return 3
    if degree == _LEADING_NOTE:
        return {Mode.MINOR: 0, Mode.DORIAN: 0.3}.get(mode, 1.2)
    return 1
