"""Turning scores into probabilities that mean what they say."""

import numpy as np

from .texture import Ints
from .thesis import Floats

_STEPS = 30
_SETTLED = 1e-6


def softmax(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    shares: Floats = odds / odds.sum(axis=-1, keepdims=True)
    return shares


def blend_of(
    scores: Floats, labels: Ints, importance: Floats, pull: Floats
) -> tuple[Floats, float]:
    """The weights of several scores that best predict the labels, and the loss that remains.

    `scores` is pieces by classes by kinds of score, from models that did not see those pieces.
    `pull` is the precision of a Gaussian prior on the weights. Solved by Newton's method.
    """
    true = scores[np.arange(len(labels)), labels]

    def loss_of(weights: Floats) -> float:
        shares = softmax(scores @ weights)[np.arange(len(labels)), labels]
        return float(weights @ pull @ weights / 2 - importance @ np.log(shares + 1e-300))

    weights = np.zeros(scores.shape[2])
    loss = loss_of(weights)
    for _ in range(_STEPS):
        shares = softmax(scores @ weights)
        expected = np.einsum("pc,pck->pk", shares, scores)
        spread = (scores - expected[:, None]) * np.sqrt(shares * importance[:, None])[..., None]
        flat = spread.reshape(-1, len(weights))
        step = np.linalg.solve(
            flat.T @ flat + pull, importance @ (true - expected) - pull @ weights
        )
        while (reached := loss_of(weights + step)) > loss + _SETTLED:
            step /= 2
        weights, gain, loss = weights + step, loss - reached, reached
        if gain < _SETTLED:
            break
    return weights, loss
