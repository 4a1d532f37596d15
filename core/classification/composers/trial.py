"""Folds that keep each work together, and what they show of a classifier."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ...messages import Message, message
from .texture import Flags, Ints
from .thesis import Floats

FOLDS = 10
_BANDS = 10  # of confidence, in which calibration is measured


def folds_of(labels: Ints, works: Ints, seed: int = 0) -> Iterator[Flags]:
    """Which pieces each fold holds out. Each class's works are dealt round the folds in turn."""
    _, firsts, work_of = np.unique(works, return_index=True, return_inverse=True)
    order = np.lexsort((np.random.default_rng(seed).random(len(firsts)), labels[firsts]))
    fold_of = (np.argsort(order) % FOLDS)[work_of]
    return (fold_of == fold for fold in np.unique(fold_of))


@dataclass(frozen=True, eq=False)
class Trial:
    """Each piece's probabilities, from a model that saw nothing of its work."""

    classes: tuple[str, ...]
    labels: Ints
    works: Ints
    probabilities: Floats

    @cached_property
    def predictions(self) -> Ints:
        return np.asarray(self.probabilities.argmax(axis=1))

    @cached_property
    def confusion(self) -> Ints:
        """A row for each true class, and a column for each answer."""
        counts = np.zeros((len(self.classes),) * 2, np.int64)
        np.add.at(counts, (self.labels, self.predictions), 1)
        return counts

    @property
    def recalls(self) -> Floats:
        return np.asarray(self.confusion.diagonal() / self.confusion.sum(axis=1))

    @property
    def accuracy(self) -> float:
        return float(np.mean(self.predictions == self.labels))

    @property
    def balanced_accuracy(self) -> float:
        return float(self.recalls.mean())

    @property
    def calibration_error(self) -> float:
        """How far the first answer's probability lies from how often it is right, on average."""
        confidence = self.probabilities.max(axis=1)
        bands = np.minimum(confidence * _BANDS, _BANDS - 1).astype(int)
        excess = np.bincount(bands, confidence - (self.predictions == self.labels))
        return float(abs(excess).sum() / len(bands))

    @property
    def untestable(self) -> list[str]:
        """Classes of one work. With that held out there is nothing to learn them from."""
        works = (set(self.works[self.labels == label]) for label in range(len(self.classes)))
        return [name for name, own in zip(self.classes, works, strict=True) if len(own) < 2]

    @property
    def remarks(self) -> list[Message]:
        """How well it did, in words."""
        measured = message(
            "composers-measured",
            accuracy=self.accuracy,
            balanced=self.balanced_accuracy,
            error=self.calibration_error,
            pieces=len(self.labels),
            classes=len(self.classes),
        )
        names = ", ".join(self.untestable)
        return [measured, message("composers-one-work", names=names)] if names else [measured]

    def figures(self) -> dict[str, Any]:
        return {
            "accuracy": self.accuracy,
            "balanced_accuracy": self.balanced_accuracy,
            "calibration_error": self.calibration_error,
            "classes": self.classes,
            "confusion": self.confusion.tolist(),
        }
