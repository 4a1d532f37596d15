"""What scikit-learn's contract asks of every classifier here."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from copy import copy
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]
Decider = Callable[[Floats], Ints]  # 1 where the second class of a pair wins


class Classifier(ClassifierMixin, BaseEstimator, ABC):  # type: ignore[misc]
    """Subclasses see finite rows, and classes numbered from 0."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        rows, classes = validate_data(self, X, y, dtype=np.float64)
        check_classification_targets(classes)
        return self._fit_checked(rows, classes)

    def decider(self, rows: Floats, is_second: Ints) -> Decider:
        """A copy fitted to a pair. Checking its rows again would take longer than fitting."""
        return copy(self)._fit_checked(rows, is_second)._decide

    def predict_proba(self, X: ArrayLike) -> Floats:
        support = self._support(self._checked(X))
        shares: Floats = support / support.sum(axis=1, keepdims=True)
        return shares

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        best = self.predict_proba(X).argmax(axis=1)
        answers: NDArray[Any] = self.classes_[best]
        return answers

    def _decide(self, rows: Floats) -> Ints:
        return np.asarray(self._support(rows).argmax(axis=1))

    def _fit_checked(self, rows: Floats, classes: NDArray[Any]) -> Self:
        self.classes_, labels = np.unique(classes, return_inverse=True)
        self._learn(rows, labels)
        return self

    def _checked(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        rows: Floats = validate_data(self, X, dtype=np.float64, reset=False)
        return rows

    @abstractmethod
    def _learn(self, rows: Floats, labels: Ints) -> None: ...

    @abstractmethod
    def _support(self, rows: Floats) -> Floats:
        """For each row and class, in proportion to its probability."""


class Ranges:
    """Puts the training rows between 0 and 1, as Weka does for SMO and for distances."""

    def __init__(self, rows: Floats) -> None:
        self._low, span = rows.min(axis=0), np.ptp(rows, axis=0)
        self._span = np.where(span > 0, span, np.inf)  # a constant column says nothing

    def scaled(self, rows: Floats) -> Floats:
        return np.asarray((rows - self._low) / self._span)


def dealt(labels: Ints, folds: int, seed: Any) -> Ints:
    """Each row's stratified fold. Unlike `StratifiedKFold`, this takes classes of any size."""
    order = np.lexsort((check_random_state(seed).permutation(len(labels)), labels))
    return np.argsort(order) % folds
