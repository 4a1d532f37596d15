"""Every base classifier, fitted to every pair of classes. Several methods can share them."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np
from sklearn import config_context
from sklearn.base import clone

from .classifier import Classifier, Decider, Flags, Floats, Ints, dealt
from .regions import Regions


class Plan(NamedTuple):
    """Who votes on each row."""

    classes: Flags  # row, class: whether it takes part
    bases: Ints  # row, pair: the base classifier that decides it


class Subproblems:
    """An answer is true where a pair's second class wins; they are held by base, row and pair."""

    def __init__(
        self,
        bases: Sequence[Any],
        rows: Floats,
        labels: Ints,
        folds: int,
        seed: Any,
    ) -> None:
        self.bases, self.rows, self.labels = bases, rows, labels
        self._priors = np.bincount(labels) / len(labels)
        self.class_count = len(self._priors)
        self.firsts, self.seconds = np.triu_indices(self.class_count, 1)
        self._folds = dealt(labels, folds, seed)
        self.regions = Regions(rows, labels, self.class_count)
        self._fitted = list(self._fit(np.ones(len(labels), bool)))

    def pairs_in(self, plan: Plan) -> Flags:
        return plan.classes[:, self.firsts] & plan.classes[:, self.seconds]

    def plan(self, count: int, bases: Ints | int, classes: Flags | None = None) -> Plan:
        """For `count` rows, with all the classes unless told otherwise."""
        return Plan(
            np.ones((count, self.class_count), bool) if classes is None else classes,
            np.broadcast_to(bases, (count, len(self.firsts))),
        )

    def answers(self, rows: Floats, plans: Sequence[Plan]) -> Flags:
        """Only what one of the plans needs is asked. The rest is false."""
        asked = np.zeros((len(self.bases), len(rows), len(self.firsts)), bool)
        for plan in plans:
            row, pair = np.nonzero(self.pairs_in(plan))
            asked[plan.bases[row, pair], row, pair] = True
        answers = np.zeros_like(asked)
        for pair, base in np.argwhere(asked.any(axis=1).T):
            which = asked[base, :, pair]
            answers[base, which, pair] = self._fitted[pair][base](rows[which])
        return answers

    def votes(self, answers: Flags, plan: Plan) -> Floats:
        """By row and class. A fraction of a vote gives a tie to the commoner class."""
        row, pair = np.nonzero(self.pairs_in(plan))
        second_wins = answers[plan.bases[row, pair], row, pair]
        winners = np.where(second_wins, self.seconds[pair], self.firsts[pair])
        counts = np.bincount(row * self.class_count + winners, minlength=plan.classes.size)
        return np.asarray(counts.reshape(plan.classes.shape) + plan.classes * self._priors / 2)

    @cached_property
    def validation(self) -> Flags:
        """The answers for each training row, by classifiers that were fitted without it."""
        answers = np.zeros((len(self.bases), len(self.rows), len(self.firsts)), bool)
        for held_out in self._held_out():
            rows = self.rows[held_out]
            for pair, fitted in enumerate(self._fit(~held_out)):
                answers[:, held_out, pair] = [decide(rows) for decide in fitted]
        return answers

    @cached_property
    def validation_classes(self) -> Flags:
        """The classes near each training row, among the rows of the other folds."""
        near = np.ones((len(self.rows), self.class_count), bool)
        for held_out in self._held_out():
            others = Regions(self.rows[~held_out], self.labels[~held_out], self.class_count)
            near[held_out] = others.classes_near(self.rows[held_out])
        return near

    def _held_out(self) -> Iterator[Flags]:
        if len(self.rows) > 1:
            yield from (self._folds == fold for fold in np.unique(self._folds))

    def _fit(self, among: Flags) -> Iterator[list[Decider]]:
        for pair in zip(self.firsts, self.seconds, strict=True):
            members = among & ((self.labels == pair[0]) | (self.labels == pair[1]))
            rows, is_second = self.rows[members], (self.labels[members] == pair[1]).astype(int)
            yield [_decider(base, rows, is_second) for base in self.bases]


def _decider(base: Any, rows: Floats, is_second: Ints) -> Decider:
    if is_second.all() or not is_second.any():  # a validation fold holds all of one class
        return partial(_walkover, int(is_second.any()))
    if not isinstance(base, Classifier):
        predict: Decider = clone(base).fit(rows, is_second).predict
        return predict
    with config_context(assume_finite=True, skip_parameter_validation=True):
        return base.decider(rows, is_second)


def _walkover(winner: int, rows: Floats) -> Ints:
    return np.full(len(rows), winner)
