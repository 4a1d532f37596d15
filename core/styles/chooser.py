"""The network that chooses a note among candidates.

Everything that it sees is a category code. The context's codes are embedded and summed, pass one
residual layer, and give a score to every code that a candidate can have. A candidate's score is the
sum over its own codes, so one network serves any vocabulary.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Codes = NDArray[np.integer]


class Chooser(NamedTuple):
    embedding: Floats  # context codes, width
    hidden: Floats  # width, width
    hidden_bias: Floats
    output: Floats  # width, candidate codes
    output_bias: Floats

    def embed(self, context: Codes) -> Floats:
        """Sums over the first axis, which lists the features."""
        total: Floats = self.embedding.take(context, axis=0).sum(axis=0)
        return total

    def scores(self, embedded: Floats, candidates: Codes) -> Floats:
        """From (cases, width) and (features, cases, candidates) to (cases, candidates)."""
        first = np.maximum(embedded, 0)
        second = first + np.maximum(first @ self.hidden + self.hidden_bias, 0)
        by_code = second @ self.output + self.output_bias
        rows = np.arange(len(by_code))[:, None] * by_code.shape[1]
        total: Floats = by_code.take(candidates + rows).sum(axis=0)
        return total
