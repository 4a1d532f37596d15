"""What a whole collection says of how near two of its tunes are.

A tune that is a little like everything is discounted. Then nearness spreads along chains of mutual
neighbours (Zhou and others' ranking on manifolds), since a family's far ends may be alike only
through its middle. Labels choose the setting, and take no other part.
"""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...analysis.viewpoints import Ints
from ...progress import Progress, unwatched
from .alignment import Aligner
from .covering_kernel import Doubles
from .tune import Tune

# Chosen on Essen's variants.
_CROWD, _DISCOUNT, _ONWARD = 40, 0.6, 0.9
_FEWEST = 60  # tunes; fewer make no neighbourhoods

_REACHES = (2, 4, 8)
_PULLS = (0.0, 0.03, 0.1, 0.3)
_SOFTNESSES = (0.01, 0.02, 0.04, 0.08, 0.16)
_LEAST_CHANCE = 1e-3  # so that one wrong label can't decide


class Setting(NamedTuple):
    reach: int = 4  # in ranks, over which the bond with a neighbour fades
    pull: float = 0.0  # of the chains, against the similarity itself
    softness: float = 0.02  # of the vote


def all_pairs(aligner: Aligner, tunes: Sequence[Tune], progress: Progress = unwatched) -> Doubles:
    similarities = np.empty((len(tunes), len(tunes)))
    for one, tune in enumerate(tunes):
        row = aligner.scores(tune, np.arange(one + 1))
        similarities[one, : one + 1] = similarities[: one + 1, one] = row
        progress(one + 1, len(tunes))
    return similarities


def nearness(similarities: Doubles, setting: Setting, of: slice = slice(None)) -> Doubles:
    """The rows of those tunes."""
    if len(similarities) < _FEWEST:
        return similarities[of]
    discounted = _discounted(similarities)
    return discounted[of] + setting.pull * _chains(discounted, setting.reach, of)


def best_setting(similarities: Doubles, families: Ints, progress: Progress = unwatched) -> Setting:
    """The one that ranks these tunes best, and then gives their families the truest shares."""
    has_relative = np.bincount(families)[families] > 1
    if has_relative.sum() < _FEWEST or len(set(families)) < 2:
        return Setting()
    discounted = _discounted(similarities)
    chains = {reach: _chains(discounted, reach) for reach in _REACHES}

    def precision(choice: tuple[int, float]) -> float:
        progress(0, 0)
        return float(np.nanmean(precisions(discounted + choice[1] * chains[choice[0]], families)))

    reach, pull = max(product(_REACHES, _PULLS), key=precision)
    near = _without_selves(discounted + pull * chains[reach])

    def likelihood(softness: float) -> float:
        own = votes(near, families, softness)[np.arange(len(near)), families]
        return float(np.log(own[has_relative] + _LEAST_CHANCE).sum())

    return Setting(reach, pull, max(_SOFTNESSES, key=likelihood))


def votes(near: Doubles, families: Ints, softness: float) -> Doubles:
    """Each family's share, for each row. The nearer a tune, the more its vote weighs."""
    weights = np.exp((near - near.max(axis=1, keepdims=True)) / softness)
    sums = np.array([np.bincount(families, row) for row in weights])
    return np.asarray(sums / sums.sum(axis=1, keepdims=True))


def precisions(near: Doubles, families: Ints) -> Doubles:
    """Each tune's average precision among the others; NaN where it has no relative."""
    order = np.argsort(-_without_selves(near))[:, :-1]
    return average_precision(families[order] == families[:, None])


def average_precision(is_relative: NDArray[np.bool_]) -> Doubles:
    """Of rankings along the last axis."""
    shares = is_relative.cumsum(axis=-1) / np.arange(1, is_relative.shape[-1] + 1)
    with np.errstate(invalid="ignore"):
        return np.asarray((shares * is_relative).sum(axis=-1) / is_relative.sum(axis=-1))


def _without_selves(near: Doubles) -> Doubles:
    return np.where(np.eye(len(near), dtype=bool), -np.inf, near)


def _discounted(similarities: Doubles) -> Doubles:
    crowds = np.sort(_without_selves(similarities))[:, -_CROWD:].mean(axis=1)
    return np.asarray(similarities - _DISCOUNT * np.add.outer(crowds, crowds))


def _chains(near: Doubles, reach: int, of: slice = slice(None)) -> Doubles:
    """The log of how much of a walk from each of those tunes passes through each other tune."""
    ranks = np.empty(near.shape)
    np.put_along_axis(ranks, np.argsort(-_without_selves(near)), np.arange(len(near)), axis=1)
    # The floor keeps denormal numbers, which are slow, out of the solver.
    bonds = np.exp(np.maximum(-(ranks + ranks.T) / (2 * reach), -40))
    scales = bonds.sum(axis=1) ** -0.5
    identity = np.eye(len(near))
    walks = np.linalg.solve(identity - _ONWARD * bonds * np.outer(scales, scales), identity[:, of])
    return np.asarray(np.log(walks.T + 1e-9))
