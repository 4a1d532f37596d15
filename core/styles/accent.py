"""The moves that set a style apart, which the generator favours over those of the template."""

import numpy as np

from ..analysis.viewpoints import Ints
from .chooser import Floats

WIDEST = 12  # semitones; a wider move counts as this
MOVES = np.arange(-WIDEST, WIDEST + 1)


def leaning(accent: Floats, lines: Ints, slot: int, pitches: Ints) -> Floats:
    """What each pitch gains at that slot of each line, in nats.

    An accent has a row for each of MOVES, and a column for the move that follows it.
    """
    before, last = lines[:, slot - 2, None], lines[:, slot - 1, None]
    moves = ((move.clip(-WIDEST, WIDEST) + WIDEST) for move in (last - before, pitches - last))
    return np.asarray(accent[tuple(moves)])
