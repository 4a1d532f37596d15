"""Trains a chooser by gradient descent on the cross-entropy of its cases."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ..music.guessing.network import log_softmax
from ..progress import Progress, unwatched
from ..styles.chooser import Chooser, Floats
from .adam import Adam
from .lessons import Cases

FEATURE_DROPOUT = 0.08


class Recipe(NamedTuple):
    steps: int
    batch: int
    rate: float
    decay: float = 0.0
    dropout: float = 0.1


def untrained(cases: Cases, width: int) -> Chooser:
    random = np.random.default_rng(0)
    contexts, choices = cases.sizes
    return Chooser(
        0.03 * random.standard_normal((contexts, width), np.float32),
        random.standard_normal((width, width), np.float32) / width**0.5,
        np.zeros(width, np.float32),
        np.zeros((width, choices), np.float32),
        np.zeros(choices, np.float32),
    )


def fit(start: Chooser, cases: Cases, recipe: Recipe, progress: Progress = unwatched) -> Chooser:
    random = np.random.default_rng(0)
    chooser = Chooser(*(array.copy() for array in start))
    adam = Adam(chooser, recipe.decay)
    count = len(cases.answers)
    rounds = 1 + recipe.steps * recipe.batch // count
    order = np.concatenate([random.permutation(count) for _ in range(rounds)])
    for step in range(recipe.steps):
        progress(step, recipe.steps)
        batch = order[step * recipe.batch : (step + 1) * recipe.batch]
        rate = recipe.rate * min((step + 1) / 20, 1 - step / recipe.steps)
        adam.step(gradients(chooser, cases, batch, recipe.dropout, random), rate)
    return chooser


def gradients(
    chooser: Chooser, cases: Cases, batch: np.ndarray, dropout: float, random: np.random.Generator
) -> Chooser:
    def kept(shape: tuple[int, ...], share: float) -> Floats:
        return np.divide(random.random(shape, np.float32) >= share, 1 - share, dtype=np.float32)

    context = cases.context[batch]
    count, features = context.shape
    present = kept(context.shape, FEATURE_DROPOUT if dropout else 0).ravel()
    bag = csr_array(
        (present, context.ravel(), np.arange(0, context.size + 1, features)),
        shape=(count, len(chooser.embedding)),
    )
    embedded = bag @ chooser.embedding
    first_gate = (embedded > 0) * kept(embedded.shape, dropout)
    first = embedded * first_gate
    sums = first @ chooser.hidden + chooser.hidden_bias
    second_gate = (sums > 0) * kept(sums.shape, dropout)
    second = first + sums * second_gate
    by_code = second @ chooser.output + chooser.output_bias

    allowed = cases.allowed[batch]
    case, candidate = np.nonzero(allowed)
    places = cases.choices[batch[case], :, candidate] + (case * by_code.shape[1])[:, None]
    picks = csr_array(
        (
            np.ones(places.size, np.float32),
            places.ravel(),
            np.arange(0, places.size + 1, places.shape[1]),
        ),
        shape=(len(places), by_code.size),
    )
    scores = np.full(allowed.shape, -1e4, np.float32)
    scores[allowed] = picks @ by_code.ravel()
    # The floor keeps out denormal numbers, which are slow.
    error = np.exp(
        np.maximum(log_softmax(np.maximum(scores, scores.max(axis=1)[:, None] - 30)), -30)
    )
    error[np.arange(count), cases.answers[batch]] -= 1
    code_error = (picks.T @ (error[allowed] / np.float32(count))).reshape(by_code.shape)
    second_error = code_error @ chooser.output.T
    sum_error = second_error * second_gate
    first_error = (second_error + sum_error @ chooser.hidden.T) * first_gate
    return Chooser(
        bag.T @ first_error,
        first.T @ sum_error,
        sum_error.sum(axis=0),
        second.T @ code_error,
        code_error.sum(axis=0),
    )
