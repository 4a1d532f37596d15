"""The few traits of a line of pitches that its variations share."""

from typing import NamedTuple, Self

import numpy as np

from ...analysis.viewpoints import LARGEST_STEP, Ints

WIDE_LEAP = 4  # semitones; what is wider is more than a third


class Character(NamedTuple):
    repeats: float  # the shares of the intervals
    leaps: float
    wide_leaps: float
    turns: float
    longest_run: int
    final: int  # the last pitch

    @classmethod
    def of(cls, line: Ints) -> Self:
        steps = np.diff(line, append=line[-1] + 1)
        moves = np.sign(steps[steps != 0])
        return cls(
            float(np.mean(steps == 0)),
            float(np.mean(abs(steps) > LARGEST_STEP)),
            float(np.mean(abs(steps) > WIDE_LEAP)),
            float(np.sum(moves[1:] != moves[:-1]) / len(moves)),
            int(longest_runs(line[None])[0]),
            int(line[-1]),
        )


def longest_runs(lines: Ints) -> Ints:
    """The most equal values in a row, in each line."""
    slots = np.arange(lines.shape[1])
    starts = np.where(np.diff(lines, prepend=lines[:, :1]) != 0, slots, 0)
    runs: Ints = (slots - np.maximum.accumulate(starts, axis=1)).max(axis=1) + 1
    return runs
