"""What the two sliders mean to the sampler."""

import numpy as np

from ...analysis.viewpoints import LARGEST_STEP, Ints
from ...styles.chooser import Floats
from ..plan import Plan
from ..settings import GenerationSettings
from .character import WIDE_LEAP, Character

_STOPS = (0, 0.25, 0.5, 0.75, 1)
# What a value gains, in nats, for being the one that is being varied.
_LOYALTY = {"pitch": (4.2, 2.4, 1.1, 0.0, -1.5), "duration": (2.5, 1.5, 0.5, -0.5, -3.0)}
_TEMPERATURE = {"pitch": (0.65, 0.8, 0.95, 1.15, 1.35), "duration": (0.6, 0.7, 0.85, 1.1, 1.4)}
_MORE_LEAPS = (-0.1, -0.05, 0, 0.06, 0.14)
# What a pitch loses for lying in a gap of the template's scale.
_GAP = (5.0, 4.5, 4.0, 2.0, 1.0)
_NOTES_TO_SHOW_A_GAP = 32
_STRAYING = 60


def temperature(plan: Plan, settings: GenerationSettings) -> float:
    return float(
        np.interp(settings.adventure, _STOPS, _TEMPERATURE[plan.solver.constraints.attribute])
    )


def steered(character: Character, settings: GenerationSettings) -> Character:
    more = float(np.interp(settings.adventure, _STOPS, _MORE_LEAPS))
    largest = settings.largest_leap or 127
    # The network falls back on repeats when it is promised leaps that it may never take.
    wide_leaps = max(0, character.wide_leaps + more / 3) if largest > WIDE_LEAP else 0
    leaps = max(0, character.leaps + more) if largest > LARGEST_STEP else 0
    if largest <= WIDE_LEAP:
        leaps = max(0, leaps - character.wide_leaps)
    return character._replace(leaps=leaps, wide_leaps=wide_leaps)


def straying(lines: Ints, plan: Plan, settings: GenerationSettings) -> Ints:
    """Blemishes for being far from the reference, where closeness is wanted.

    A new duration moves its neighbours and is copied, so leaning alone keeps no rhythm close.
    """
    changed = (lines != (plan.solver.constraints.reference or lines[0])).mean(axis=1)
    count: Ints = np.rint(_STRAYING * max(0, 0.5 - settings.distance) * changed).astype(np.int64)
    return count


def leanings(plan: Plan, settings: GenerationSettings, palette: Ints | None = None) -> Floats:
    """What is added to the score of each (slot, value)."""
    constraints = plan.solver.constraints
    total = np.zeros((plan.size, len(plan.values)), np.float32)
    if constraints.reference:
        loyalty = np.interp(settings.distance, _STOPS, _LOYALTY[constraints.attribute])
        total += loyalty * (np.array(constraints.reference)[:, None] == plan.values)
    if palette is not None:
        evidence = min(1, plan.size / _NOTES_TO_SHOW_A_GAP) ** 2
        gap = evidence * np.interp(settings.adventure, _STOPS, _GAP)
        for slot in plan.free.tolist():
            pitches = plan.values + np.unique(plan.shift[plan.copies[slot]])[:, None]
            total[slot] -= gap * (pitches[..., None] != palette).all(axis=-1).any(axis=0)
    return total
