"""What a singer would mind in a line, measured against its template. A pool is ranked by it."""

import numpy as np

from ...analysis.viewpoints import LARGEST_STEP, Ints
from ..constraints import Constraints
from .character import longest_runs
from .places import OTHER_METER, QUARTER, Places

LONGEST_PLAIN_RUN = 4  # equal pitches
AWKWARD_LEAPS = (6, 10, 11)  # semitones; so is anything past the octave
RESTING_DEGREES = (0, 2, 3, 4, 7)  # semitones above the tonic
MOST_OF_A_KIND = 3
GRAVE = 1000  # a line with such a blemish is given only for want of another


def pitch_blemishes(lines: Ints, reference: Ints, palette: Ints, places: Places) -> Ints:
    """Droning, another final, pitches left unused, and being harder or tamer than the template."""
    demands = _demands(np.vstack([reference, lines]), places)
    unlike = np.minimum(abs(demands[:, 1:] - demands[:, :1]), MOST_OF_A_KIND).sum(axis=0)
    drones = longest_runs(lines) > max(LONGEST_PLAIN_RUN, longest_runs(reference[None])[0])
    ends_elsewhere = (lines[:, -1] - reference[-1]) % 12 != 0
    # A chromatic note that is dragged in only to be used sounds worse than none.
    wanted = np.setdiff1d(palette, reference[places.is_chromatic(reference)])
    is_unused = (lines[..., None] != wanted).all(axis=1)
    is_cramped = (lines.min(axis=1) > palette[0]) | (lines.max(axis=1) < palette[-1])
    total: Ints = (
        GRAVE * drones
        + 8 * ends_elsewhere
        + 2 * (is_unused.sum(axis=1) + is_cramped + _stray_accidentals(lines, reference, places))
        + unlike
    )
    return total


def _stray_accidentals(lines: Ints, reference: Ints, places: Places) -> Ints:
    """Chromatic notes that lead to no scale note a semitone away, beyond the template's."""
    both = np.vstack([reference, lines])
    is_chromatic, steps = places.is_chromatic(both), abs(np.diff(both))
    strays = is_chromatic[:, :-1] & (steps > 0) & ((steps > 1) | is_chromatic[:, 1:])
    excess: Ints = np.maximum(strays[1:].sum(axis=1) - strays[0].sum(), 0)
    return excess


def _demands(lines: Ints, places: Places) -> Ints:
    """Counts of what a singer notices most. Having none of them would be as odd as having many."""
    steps = abs(np.diff(lines))
    leaps, ends_phrase = steps > LARGEST_STEP, places.to_phrase_end == 0
    is_hasty = places.duration[:-1] < np.median(places.duration)
    return np.array(
        [
            (np.isin(steps, AWKWARD_LEAPS) | (steps > 12)).sum(axis=1),
            (leaps & is_hasty).sum(axis=1),
            (leaps & ends_phrase[1:]).sum(axis=1),
            (~np.isin((lines - places.tonic) % 12, RESTING_DEGREES) & ends_phrase).sum(axis=1),
            (lines == lines.max(axis=1, keepdims=True)).sum(axis=1) // 2,
            longest_runs(lines),
        ]
    )


def rhythm_blemishes(lines: Ints, constraints: Constraints, places: Places) -> Ints:
    """Notes held over a barline or against the beat, and phrases that end weakly or in haste."""
    ticks = np.vstack([constraints.reference or lines[0], lines])
    shifts = (ticks - ticks[0]).cumsum(axis=1) - (ticks - ticks[0])
    positions = (places.position + shifts * QUARTER // constraints.ticks_per_quarter) % places.bar
    durations = ticks * QUARTER // constraints.ticks_per_quarter
    levels = places.levels[places.grid + positions]
    ends_phrase = places.to_phrase_end == 0
    is_held_over = (positions + durations > places.bar) & ~places.is_free
    is_against_beat = places.is_against_beat(np.arange(places.size), positions, durations)
    counts = np.array(
        [
            (is_held_over | is_against_beat) & (places.meter == OTHER_METER),
            is_held_over,
            is_against_beat,
            ends_phrase & (levels > 2),
            ends_phrase & (durations < np.roll(durations, 1, axis=1)),
        ]
    ).sum(axis=2)
    total: Ints = np.array([GRAVE, 2, 1, 1, 1]) @ np.maximum(counts[:, 1:] - counts[:, :1], 0)
    return total
