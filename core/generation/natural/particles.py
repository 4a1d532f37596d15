"""Fills many lines at once, from left to right. A line at a dead end restarts as a living one."""

from collections.abc import Callable

import numpy as np

from ...analysis.viewpoints import Ints
from ...styles.chooser import Chooser, Floats
from .encoding import View
from .plan import Plan


def fill(
    plan: Plan,
    view: View,
    chooser: Chooser,
    *,
    count: int,
    temperature: float,
    leanings: Floats,
    random: np.random.Generator,
    pulse: Callable[[], None],
) -> Ints:
    """Lines, left unfinished where all of them met a dead end.

    `leanings` adds to the score of each (slot, value).
    """
    lines = np.tile(plan.blank, (count, 1))
    candidates = plan.values[None, None, :]
    for row, slot in enumerate(plan.free.tolist()):
        pulse()
        allowed = plan.allowed(lines, slot)
        is_alive = allowed.any(axis=1)
        if not is_alive.all():
            if not is_alive.any():
                break
            heirs = random.choice(np.flatnonzero(is_alive), count - is_alive.sum())
            lines[~is_alive], allowed[~is_alive] = lines[heirs], allowed[heirs]
        if allowed.sum() == count:
            chosen = allowed.argmax(axis=1)
        else:
            context, choices = view.at(lines, slice(row, row + 1), candidates)
            embedded = chooser.embed(context.codes[..., 0]) + chooser.embed(
                view.fixed.codes[:, row]
            )
            scores = chooser.scores(embedded, choices.codes[:, :, 0]) / temperature + leanings[slot]
            # The highest score after Gumbel noise is a draw from the softmax.
            noisy = scores + random.gumbel(size=scores.shape)
            chosen = np.where(allowed, noisy, -np.inf).argmax(axis=1)
        copies = plan.copies[slot]
        lines[:, copies] = plan.values[chosen, None] + plan.shift[copies]
    return lines[:, :-1]
