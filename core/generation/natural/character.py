"""The few traits of a line that its variations should share, and the blemishes they should lack."""

from typing import NamedTuple, Self

import numpy as np

from ...analysis.viewpoints import LARGEST_STEP, Ints

LONGEST_PLAIN_RUN = 4  # equal pitches
_AWKWARD_LEAPS = (6, 10, 11)  # semitones; so is anything past the octave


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
            float(np.mean(abs(steps) > 4)),
            float(np.sum(moves[1:] != moves[:-1]) / len(moves)),
            int(np.diff(np.flatnonzero(steps), prepend=-1).max()),
            int(line[-1]),
        )


def blemishes(line: Ints, reference: Ints, palette: Ints) -> int:
    """How many things a singer would mind that the template is free of."""
    own, model = Character.of(line), Character.of(reference)
    drones = own.longest_run > max(LONGEST_PLAIN_RUN, model.longest_run)
    ends_elsewhere = (own.final - model.final) % 12 != 0
    is_cramped = line.min() > palette.min() or line.max() < palette.max()
    return (
        2 * drones
        + 2 * ends_elsewhere
        + int(is_cramped)
        + (_awkward(line) > _awkward(reference) + 1)
    )


def _awkward(line: Ints) -> int:
    steps = abs(np.diff(line))
    return int(np.sum(np.isin(steps, _AWKWARD_LEAPS) | (steps > 12)))
