"""What a singer would mind in a line, counted only where its template has less of it."""

import numpy as np

from ...analysis.viewpoints import Ints
from ..constraints import Constraints
from .character import longest_runs
from .places import OTHER_METER, QUARTER, Places

LONGEST_PLAIN_RUN = 4  # equal pitches
AWKWARD_LEAPS = (6, 10, 11)  # semitones; so is anything past the octave


def pitch_blemishes(lines: Ints, reference: Ints, palette: Ints) -> Ints:
    """Droning, another final note, pitches left unused, and leaps that are hard to pitch."""
    both = np.vstack([reference, lines])
    runs, steps = longest_runs(both), abs(np.diff(both))
    awkward = (np.isin(steps, AWKWARD_LEAPS) | (steps > 12)).sum(axis=1)
    drones = runs[1:] > max(LONGEST_PLAIN_RUN, runs[0])
    ends_elsewhere = (lines[:, -1] - reference[-1]) % 12 != 0
    is_unused = (lines[..., None] != palette).all(axis=1)
    is_cramped = is_unused[:, 0] | is_unused[:, -1]
    total: Ints = (
        4 * (drones + 1 * ends_elsewhere)
        + 2 * (awkward[1:] > awkward[0] + 1)
        + is_cramped
        + is_unused.sum(axis=1)
    )
    return total


def rhythm_blemishes(lines: Ints, constraints: Constraints, places: Places) -> Ints:
    """Notes held over a barline or against the beat, and phrases that end weakly or in haste."""
    ticks = np.vstack([constraints.reference or lines[0], lines])
    shifts = (ticks - ticks[0]).cumsum(axis=1) - (ticks - ticks[0])
    positions = (places.position + shifts * QUARTER // constraints.ticks_per_quarter) % places.bar
    durations = ticks * QUARTER // constraints.ticks_per_quarter
    levels, room = places.levels[places.grid + positions], places.room[places.grid + positions]
    ends_phrase = places.to_phrase_end == 0
    counts = np.array(
        [
            2 * ((positions + durations > places.bar) & ~places.is_free),
            ((durations > room) & (levels > 2)) * (1 + 2 * (places.meter == OTHER_METER)),
            ends_phrase & (levels > 2),
            ends_phrase & (durations < np.roll(durations, 1, axis=1)),
        ]
    ).sum(axis=2)
    total: Ints = np.maximum(counts[:, 1:] - counts[:, :1], 0).sum(axis=0)
    return total
