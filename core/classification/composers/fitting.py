"""Learning the default classifier: ridge regression on traits, calibrated on held-out works.

In its kernel form, what the regression would say of a work that it had not seen follows from one
inverse. Those inner answers choose the penalty and calibrate the probabilities.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...progress import Progress, unwatched
from .calibration import blend_of
from .description import Description
from .model import Model, measures_of
from .texture import Ints
from .thesis import Floats
from .traits import GROUPS, VIEWS, groups_of, views_of
from .vocabulary import Vocabulary

_PENALTIES = (0.03, 0.3, 3.0)
# The precisions of the priors on the scores' factor and on that of the classes' sizes.
_PULL = np.diag([0.05, 4.0])
_LEAST_SHARPNESS = 0.5
_LEAST_VARIANCE = 0.02  # of a view; one in which all pieces agree must not be blown up
_NEVER = -50.0  # the logit of a class without examples
# For each of `measures_of`: the share of known pieces that may fall short of its limit.
_SHORTFALLS = (0.002, 0.02, 0.01, 0.02, 0.005)
_WARINESS = 10  # pieces; with this few, the limits are halved


class _Regression(NamedTuple):
    loss: float
    duals: Floats  # pieces by classes, giving logits
    prior: Floats


def fit(
    pieces: Sequence[Description],
    labels: Ints,
    works: Ints,
    class_count: int,
    progress: Progress = unwatched,
) -> Model:
    vocabulary = Vocabulary.of(pieces)
    vectors = np.array([vocabulary.vector(piece) for piece in pieces])
    mean, views = vectors.mean(axis=0), views_of(vocabulary.traits)
    vectors -= mean
    variances = np.bincount(views, np.einsum("pt,pt->t", vectors, vectors)) / len(pieces)
    scale = (len(VIEWS) * np.maximum(variances, _LEAST_VARIANCE))[views] ** -0.5
    vectors *= scale
    kernel = (vectors @ vectors.T).astype(float) + 1  # the 1 gives an intercept
    regressions: list[_Regression] = []
    for penalty in _PENALTIES:
        progress(len(regressions), len(_PENALTIES))
        regressions.append(_regression(kernel, labels, works, class_count, penalty))
    _, duals, prior = min(regressions, key=lambda each: each.loss)
    weights = vectors.T @ duals.astype(np.float32) * scale[:, None]
    by_group = groups_of(vocabulary.traits) == np.arange(len(GROUPS))[:, None]
    biases = -(by_group * mean) @ weights
    return Model(vocabulary, weights, biases, prior, _limits(pieces, vocabulary))


def _regression(
    kernel: Floats, labels: Ints, works: Ints, class_count: int, penalty: float
) -> _Regression:
    counts = np.bincount(labels, minlength=class_count)
    rarity = 1 / counts[labels]
    inverse = np.linalg.inv(kernel + np.diag(penalty * rarity.mean() / rarity))
    held_out = np.eye(class_count)[labels]
    duals = inverse @ held_out
    is_testable = np.zeros(len(labels), bool)
    for work in np.unique(works):
        own = np.flatnonzero(works == work)
        held_out[own] -= np.linalg.solve(inverse[np.ix_(own, own)], duals[own])
        is_testable[own] = np.isin(labels[own], labels[works != work])
    sizes = np.log(np.maximum(counts, 1))
    scores = np.stack(np.broadcast_arrays(held_out, sizes), axis=2)
    # Halfway between every piece and every class counting alike.
    importance = is_testable * np.sqrt(rarity) / np.sqrt(rarity).mean()
    (sharpness, by_size), loss = blend_of(scores, labels, importance, _PULL)
    duals *= max(sharpness, _LEAST_SHARPNESS)
    return _Regression(loss, duals, np.where(counts, duals.sum(axis=0) + by_size * sizes, _NEVER))


def _limits(pieces: Sequence[Description], vocabulary: Vocabulary) -> Floats:
    """From the known pieces alone, so that no stranger has had a say."""
    measures = np.array([measures_of(each, vocabulary, 1 / (len(pieces) + 1)) for each in pieces])
    lows: Floats = np.quantile(measures, _SHORTFALLS, axis=0).diagonal()
    return lows * len(pieces) / (len(pieces) + _WARINESS)
