"""Rules for the metres that the corpora hardly have, such as the zortziko's 5/8."""

from fractions import Fraction

import numpy as np

from ..meter import WEAKEST_LEVEL, Meter, metric_level
from .line import TICKS, Line, looked_up

ZORTZIKO = Meter(5, 8)

_ZORTZIKO_BAR = 2.5
_RIVAL_BARS = (1.5, 2, 3, 4, 4.5)
_FEWEST_BARS = 3
_LEAST_LEAD = 0.1
_LONGEST_BAR = Fraction(64)  # quarter notes


def is_zortziko(line: Line) -> bool:
    """Whether the rhythm comes round every five eighths, clearly more than in any common bar."""
    if line.onsets[-1] < _FEWEST_BARS * _ZORTZIKO_BAR * TICKS:
        return False
    rival = max(_periodicity(line, bar) for bar in _RIVAL_BARS)
    return _periodicity(line, _ZORTZIKO_BAR) > rival + _LEAST_LEAD


def _periodicity(line: Line, bar: float) -> float:
    """How far notes, and long ones above all, are answered one, two and three bars later."""
    lags = round(bar * TICKS) * np.arange(1, 4)
    weights = np.minimum(2.0**line.lengths, 2)
    answered = np.minimum(looked_up(weights, line.notes_at(lags)), weights[:, None])
    possible = weights[:, None] * (line.onsets[:, None] + lags <= line.onsets[-1])
    return float(answered.sum() / (possible.sum() + 1))


def place_by_rule(line: Line, meter: Meter) -> Fraction:
    """The first note's place that puts most notes on beats, and long ones on downbeats."""
    step = min(Fraction(1, 4), Fraction(4, meter.unit))
    size = int(min(meter.bar_length, _LONGEST_BAR) / step)
    levels = np.array([metric_level(meter, index * step) for index in range(size)])
    steps, misses = np.divmod(line.onsets, max(1, round(step * TICKS)))
    # The zortziko's first beat is its shortest, so only a note longer than any beat marks a bar.
    is_long = line.gaps > float(max(meter.beats)) * TICKS
    notes = misses == 0
    placed = levels[(np.arange(size)[:, None] + steps[notes]) % size]
    on_beats = (WEAKEST_LEVEL - np.maximum(placed, 2)) @ np.minimum(2.0**line.lengths, 2)[notes]
    on_downbeats = (placed == 0) @ (0.2 + is_long[notes])
    # Where nothing else decides, a tune ends on a downbeat and starts on one.
    fits = on_beats + on_downbeats + 0.5 * (placed[:, -1] == 0) + 0.5 * (placed[:, 0] == 0)
    return int(fits.argmax()) * step
