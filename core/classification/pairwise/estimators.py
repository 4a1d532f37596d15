"""The six methods of Goienetxea's thesis (2019, sections 3.3 and 3.4).

All take a majority vote of sub-problems, one for each pair of classes. They differ in their
`Plan`: which classes take part, and which base classifier decides each pair.
"""

from abc import abstractmethod
from collections.abc import Sequence
from numbers import Integral
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from .bases import BASE_CLASSIFIERS
from .classifier import Classifier, Flags, Floats, Ints
from .names import NEIGHBOURS, POOL
from .subproblems import Plan, Subproblems

VALIDATION_FOLDS = 5
_NEAREST = 1e-6  # the distance at which an equal row is weighed
_TIE = 1e-9  # of local accuracy


class Pairwise(Classifier):
    """`estimators` are the base classifiers: by default, the thesis's five.

    They are judged by `cv` stratified folds of the training rows, which `random_state` deals.
    `predict_proba` gives shares of the vote.
    """

    def __init__(
        self,
        estimators: Sequence[Any] | None = None,
        *,
        cv: int = VALIDATION_FOLDS,
        random_state: Any = 0,
    ) -> None:
        self.estimators = estimators
        self.cv = cv
        self.random_state = random_state

    def adopt(self, subproblems: Subproblems) -> Self:
        """Make ready to `plan` with sub-problems that are already fitted."""
        self.subproblems_ = subproblems
        self._choose()
        return self

    @abstractmethod
    def plan(self, rows: Floats) -> Plan: ...

    def count_subproblems(self, X: ArrayLike) -> Ints:
        """How many vote on each row."""
        plan = self.plan(self._checked(X))
        return np.asarray(self.subproblems_.pairs_in(plan).sum(axis=1))

    def _choose(self) -> None:
        """Settle whatever is the same for every row."""

    def _learn(self, rows: Floats, labels: Ints) -> None:
        _require_count("cv", self.cv, 2)
        bases = self.estimators
        if bases is None:
            bases = [BASE_CLASSIFIERS[name]() for name in POOL]
        if not len(bases):
            raise ValueError("estimators must hold at least one classifier")
        self.adopt(Subproblems(bases, rows, labels, self.cv, self.random_state))

    def _support(self, rows: Floats) -> Floats:
        plan = self.plan(rows)
        return self.subproblems_.votes(self.subproblems_.answers(rows, [plan]), plan)


class OVO(Pairwise):
    """One base classifier, by default SMO, decides every pair."""

    def __init__(self, estimator: Any = None) -> None:
        self.estimator = estimator

    def plan(self, rows: Floats) -> Plan:
        return self.subproblems_.plan(len(rows), 0)

    def _learn(self, rows: Floats, labels: Ints) -> None:
        base = BASE_CLASSIFIERS[POOL[0]]() if self.estimator is None else self.estimator
        self.adopt(Subproblems([base], rows, labels, VALIDATION_FOLDS, 0))


class OVOBestSingle(Pairwise):
    """OVO-BS: the base classifier whose vote does best in validation decides every pair."""

    def plan(self, rows: Floats) -> Plan:
        return self.subproblems_.plan(len(rows), self.base_)

    def _choose(self) -> None:
        has_choice = len(self.subproblems_.bases) > 1
        self.base_ = int(_accuracies(self.subproblems_).argmax()) if has_choice else 0


class OVOStatic(Pairwise):
    """OVO-ST: each pair is decided by the base classifier that does best on it in validation."""

    def plan(self, rows: Floats) -> Plan:
        return self.subproblems_.plan(len(rows), self.bases_)

    def _choose(self) -> None:
        self.bases_: Ints = _merits(self.subproblems_).argmax(axis=0)


class Galar(Pairwise):
    """Only the classes near a row take part, under the base classifier that validates best."""

    def plan(self, rows: Floats) -> Plan:
        near = self.subproblems_.regions.classes_near(rows)
        return self.subproblems_.plan(len(rows), self.base_, near)

    def _choose(self) -> None:
        pairs, self.base_ = self.subproblems_, 0
        if len(pairs.bases) > 1:
            self.base_ = int(_accuracies(pairs, pairs.validation_classes).argmax())


class DYNOVO(Pairwise):
    """Each pair is decided by the base classifier that does best around the row (DW-OLA).

    The region is the `n_neighbors` nearest training rows of each of the two classes (K-NNE).
    """

    def __init__(
        self,
        estimators: Sequence[Any] | None = None,
        *,
        n_neighbors: int = NEIGHBOURS,
        cv: int = VALIDATION_FOLDS,
        random_state: Any = 0,
    ) -> None:
        super().__init__(estimators, cv=cv, random_state=random_state)
        self.n_neighbors = n_neighbors

    def plan(self, rows: Floats) -> Plan:
        pairs, classes = self.subproblems_, self._classes_for(rows)
        hits = np.zeros((len(pairs.bases), len(rows), len(pairs.firsts)))
        for label, takes_part in enumerate(classes.T):
            which = np.flatnonzero(takes_part)
            region, distances = pairs.regions.nearest_of(label, rows[which], self.n_neighbors)
            weights = 1 / np.maximum(distances, _NEAREST)
            for pair in np.flatnonzero((pairs.firsts == label) | (pairs.seconds == label)):
                is_right = pairs.validation[:, region, pair] == (pairs.seconds[pair] == label)
                hits[:, which, pair] += (is_right * weights).sum(axis=2)
        is_best = hits >= hits.max(axis=0) * (1 - _TIE)
        return Plan(classes, np.where(is_best, self.merits_[:, None], -1).argmax(axis=0))

    def _classes_for(self, rows: Floats) -> Flags:
        return np.ones((len(rows), self.subproblems_.class_count), bool)

    def _choose(self) -> None:
        _require_count("n_neighbors", self.n_neighbors, 1)
        self.merits_ = _merits(self.subproblems_)  # they break ties


class PSEUDOVO(DYNOVO):
    """DYNOVO among the classes that Galar's method keeps."""

    def _classes_for(self, rows: Floats) -> Flags:
        return self.subproblems_.regions.classes_near(rows)


def _accuracies(pairs: Subproblems, classes: Flags | None = None) -> Floats:
    """Of each base classifier's vote in validation."""
    plans = (pairs.plan(len(pairs.rows), base, classes) for base in range(len(pairs.bases)))
    answers = [pairs.votes(pairs.validation, plan).argmax(axis=1) for plan in plans]
    return np.asarray(np.equal(answers, pairs.labels).mean(axis=1))


def _merits(pairs: Subproblems) -> Floats:
    """By base and pair: its rows answered rightly in validation, then accuracy on all classes."""
    labels = pairs.labels[:, None]
    is_right = np.where(pairs.validation, labels == pairs.seconds, labels == pairs.firsts)
    return np.asarray(is_right.sum(axis=1) + _accuracies(pairs)[:, None] / 2)


def _require_count(name: str, value: object, least: int) -> None:
    if not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} must be a whole number of at least {least}, not {value!r}")
