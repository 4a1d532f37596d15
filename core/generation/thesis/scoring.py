"""The surprise of a short run of a solver's values under an n-gram model."""

from itertools import pairwise

import numpy as np

from ...styles.ngram import START, NGram, model_values
from ..solver import Solver

BEFORE_THE_TUNE = -1


class WindowBits(dict[tuple[int, ...], float]):
    """Maps `width` successive value indexes to the bits of the last, working each out once."""

    def __init__(self, solver: Solver, model: NGram) -> None:
        self._model = model
        self.width = model.order + 1
        values = model_values(
            solver.bonds.values, model.viewpoint, solver.constraints.ticks_per_quarter
        )
        features = model.viewpoint.value(values[:, None], values[None, :])
        self._features: list[list[int]] = features.tolist()
        # Values that share a feature share its probability (the thesis's equation 2).
        rivals = (features[:, :, None] == features[:, None, :]).sum(axis=2)
        self._choice_bits: list[list[float]] = np.log2(rivals).tolist()

    def __missing__(self, window: tuple[int, ...]) -> float:
        gram = tuple(self._feature(*pair) for pair in pairwise(window))
        bits = 0.0
        if gram[-1] != START:
            bits = self._model.bits(gram) + self._choice_bits[window[-2]][window[-1]]
        self[window] = bits
        return bits

    def _feature(self, previous: int, current: int) -> int:
        earliest = previous if self._model.viewpoint.reach else current
        return START if earliest == BEFORE_THE_TUNE else self._features[previous][current]
