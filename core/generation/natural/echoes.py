"""Finds the earlier place that a line seems to be repeating, which hints at what comes next."""

import numpy as np

from ...analysis.viewpoints import Ints
from ...styles.chooser import Floats

MEMORY = 80  # notes
_WEIGHTS = np.array([2.0, 1.6, 1.2, 0.9, 0.7, 0.6], dtype=np.float32)  # the latest note first
SPAN = len(_WEIGHTS)


def lags(size: int) -> Ints:
    """How far back each place of a past lies."""
    return np.arange(1, min(size, MEMORY) + SPAN + 2)


def best_echo(past: Ints, likeness: Floats) -> tuple[Ints, Floats]:
    """The place in the past whose lead-up is most like the present one, and how alike it is.

    `past` is (lines, rows, latest first). `likeness` adds what is known beside these values, and
    its last axis sets how far back to look.
    """
    past = np.ascontiguousarray(past)
    step = past.itemsize
    # NumPy's own sliding window takes longer to set up than the comparison takes to run.
    shape, strides = (SPAN, *past.shape[:-1], likeness.shape[-1]), (step, *past.strides)
    lead_ups = np.ndarray(shape, past.dtype, past, step, strides)
    agrees = (
        (lead_ups == past[..., :SPAN].transpose(2, 0, 1)[..., None])
        .reshape(SPAN, -1)
        .astype(np.float32)
    )
    scores = (_WEIGHTS @ agrees).reshape(shape[1:]) + likeness
    return scores.argmax(axis=-1), scores.max(axis=-1)


def pick(past: Ints, places: Ints) -> Ints:
    """One value from each row's past."""
    picked: Ints = past.take(
        places + np.arange(0, past.size, past.shape[-1]).reshape(past.shape[:-1])
    )
    return picked


def likeness_of(slots: Ints, size: int, traits: list[tuple[Ints, int, float]]) -> Floats:
    """For each slot and earlier place, the weights of the (values, offset, weight) that agree."""
    earlier = slots[:, None] - lags(size)[: -SPAN - 1]
    total = np.where(earlier >= 0, 1e-3 * (earlier - slots[:, None]), -99).astype(np.float32)
    for values, offset, weight in traits:
        here, there = (
            values.take(each + offset, mode="clip") for each in (slots[:, None], earlier)
        )
        total += np.float32(weight) * (here == there)
    return total
