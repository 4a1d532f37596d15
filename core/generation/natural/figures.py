"""Keeps a new rhythm to the template's ways where the style cannot know them."""

import numpy as np

from ...analysis.viewpoints import Ints
from ...styles.chooser import Floats
from ..plan import Plan
from .places import OTHER_METER, QUARTER, Places

# In nats.
HELD_OVER = 3.0  # a barline, where the template never is
FOREIGN_FIGURE = 2.0  # in a metre that the styles hardly have, such as 5/8
AGAINST_THE_BEAT = 6.0  # likewise


class Strangeness:
    """A penalty for a duration at a place in the bar where the template has nothing like it."""

    def __init__(self, plan: Plan, places: Places) -> None:
        self._plan, self._places = plan, places
        self._per_quarter = plan.solver.constraints.ticks_per_quarter
        self._durations = plan.values * QUARTER // self._per_quarter
        self._holds_over = bool((places.position + places.duration > places.bar).any())
        self._is_known = np.zeros((len(places.levels), len(plan.values)), bool)
        notes, values = np.nonzero(places.duration[:, None] == self._durations)
        self._is_known[(places.grid + places.position)[notes], values] = True
        stretches = plan.solver.constraints.stretches
        self._starts = [each.start for each in stretches for _ in range(each.start, each.stop)]

    def __call__(self, lines: Ints, slot: int) -> Floats:
        places, start = self._places, self._starts[slot]
        elapsed = lines[:, start:slot].sum(axis=1) * QUARTER // self._per_quarter
        position = (places.position[start] + elapsed) % places.bar[slot]
        here = places.grid[slot] + position
        is_held_over = position[:, None] + self._durations > places.bar[slot]
        total = HELD_OVER * is_held_over * (not self._holds_over and not places.is_free[slot])
        if places.meter[slot] == OTHER_METER:
            crosses = (
                places.is_against_beat(slot, position[:, None], self._durations) | is_held_over
            )
            total = total + ~self._is_known[here] * (FOREIGN_FIGURE + AGAINST_THE_BEAT * crosses)
        penalty: Floats = total.astype(np.float32)
        return penalty
