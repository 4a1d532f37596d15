"""The thesis's classifiers on its features, with probabilities calibrated on held-out works."""

from typing import Any

import numpy as np

from ...progress import Progress, unwatched
from .calibration import blend_of, softmax
from .method import Method
from .texture import Ints
from .thesis import COLUMNS, Floats
from .trial import Trial, folds_of

_PULL = np.array([[0.001]])  # weak, since shares of votes differ little and need a large factor
_LEAST_SHARPNESS = 0.01  # a classifier that is always wrong still keeps its own answer


class ThesisClassifier:
    def __init__(self, method: Method, table: Floats, labels: Ints, class_count: int) -> None:
        self._columns, self._class_count = COLUMNS[method.features], class_count
        self._only = labels[0] if len(set(labels)) == 1 else None
        if self._only is None:
            self._estimator = _estimator_for(method).fit(table[:, self._columns], labels)

    def scores(self, table: Floats) -> Floats:
        """The classifier's own probabilities, which are often far too sure."""
        scores = np.zeros((len(table), self._class_count))
        if self._only is None:
            shares = self._estimator.predict_proba(table[:, self._columns])
            scores[:, self._estimator.classes_] = shares
        else:
            scores[:, self._only] = 1
        return scores


def thesis_trial(
    method: Method,
    table: Floats,
    classes: tuple[str, ...],
    labels: Ints,
    works: Ints,
    progress: Progress = unwatched,
) -> tuple[Trial, float]:
    """And the factor that turns scores into logits. Each fold takes its own from the others."""
    scores = np.zeros((len(labels), len(classes)))
    folds = list(folds_of(labels, works))
    for done, held_out in enumerate(folds):
        progress(done, len(folds))
        classifier = ThesisClassifier(method, table[~held_out], labels[~held_out], len(classes))
        scores[held_out] = classifier.scores(table[held_out])
    progress(len(folds), len(folds))
    logits = np.zeros_like(scores)
    for held_out in folds:
        logits[held_out] = scores[held_out] * _sharpness(scores[~held_out], labels[~held_out])
    return Trial(classes, labels, works, softmax(logits)), _sharpness(scores, labels)


def _sharpness(scores: Floats, labels: Ints) -> float:
    weights, _ = blend_of(scores[..., None], labels, np.ones(len(labels)), _PULL)
    return max(_LEAST_SHARPNESS, float(weights[0]))


def _estimator_for(method: Method) -> Any:
    from ..pairwise.catalogue import BASE_CLASSIFIERS, pairwise  # scikit-learn is slow to load

    if method.pairwise:
        return pairwise(method.pairwise, method.classifier)
    return BASE_CLASSIFIERS[method.classifier]()
