"""Fills many lines at once, from left to right. A line at a dead end goes on as a living one."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ...analysis.viewpoints import Ints
from ...styles.chooser import Chooser, Floats
from ..plan import Mask, Plan
from .encoding import View

MOST_SETBACKS = 7  # at one place


@dataclass(frozen=True)
class Filler:
    plan: Plan
    view: View
    chooser: Chooser
    temperature: float
    leanings: Callable[[Ints, int], Floats]  # of the lines and a slot: added to each value's score
    pulse: Callable[[], None]

    def fill(self, count: int, heat: float, random: np.random.Generator) -> Ints:
        """Heat above 1 flattens every choice. Lines are left unfinished where none finds a way."""
        plan = self.plan
        lines = np.tile(plan.blank, (count, 1))
        slots = plan.free.tolist()
        row = furthest = setbacks = 0
        while row < len(slots) and setbacks <= MOST_SETBACKS:
            self.pulse()
            allowed = plan.allowed(lines, slots[row])
            is_alive = allowed.any(axis=1)
            if not is_alive.any():
                setbacks += 1
                row = max(0, row - 2**setbacks)
                continue
            if not is_alive.all():
                heirs = random.choice(np.flatnonzero(is_alive), count - is_alive.sum())
                lines[~is_alive], allowed[~is_alive] = lines[heirs], allowed[heirs]
            chosen = self._choose(lines, row, allowed, heat * (1 + setbacks / 2), random)
            copies = plan.copies[slots[row]]
            lines[:, copies] = plan.values[chosen, None] + plan.shift[copies]
            row += 1
            if row > furthest:
                furthest, setbacks = row, 0
        return lines[:, :-1]

    def _choose(
        self, lines: Ints, row: int, allowed: Mask, heat: float, random: np.random.Generator
    ) -> Ints:
        scores = np.zeros(allowed.shape)
        if allowed.sum() > len(lines):
            chooser, view = self.chooser, self.view
            context, choices = view.at(lines, slice(row, row + 1), self.plan.values[None, None])
            embedded = chooser.embed(context.codes[..., 0]) + chooser.embed(
                view.fixed.codes[:, row]
            )
            scores += chooser.scores(embedded, choices.codes[:, :, 0]) / self.temperature
            scores += self.leanings(lines, int(self.plan.free[row]))
            # The highest score after Gumbel noise is a draw from the softmax.
            scores += heat * random.gumbel(size=scores.shape)
        chosen: Ints = np.where(allowed, scores, -np.inf).argmax(axis=1)
        return chosen
