"""JRip's kind of classifier: the rule list that RIPPER builds before it optimises (IREP*)."""

from typing import NamedTuple

import numpy as np

from .classifier import Classifier, Flags, Floats, Ints, dealt

_LEAST_COVERED = 2


class Rule(NamedTuple):
    """Holds where each of the columns is at most its limit. See `_both_ways`."""

    columns: Ints
    limits: Floats

    def holds(self, rows: Floats) -> Flags:
        return np.asarray((rows[:, self.columns] <= self.limits).all(axis=1))


class RuleList(Classifier):
    """Rules for each class from the rarest on. The commonest takes the rows that are left."""

    def _learn(self, rows: Floats, labels: Ints) -> None:
        rows, random = _both_ways(rows), np.random.RandomState(0)
        self.rules_: list[Rule] = []
        counts = []
        for label in np.argsort(np.bincount(labels), kind="stable")[:-1]:
            while rule := _next_rule(rows, labels == label, random):
                covered = rule.holds(rows)
                self.rules_.append(rule)
                counts.append(np.bincount(labels[covered], minlength=len(self.classes_)))
                rows, labels = rows[~covered], labels[~covered]
        counts.append(np.bincount(labels, minlength=len(self.classes_)))
        self.counts_ = np.array(counts) + 1.0

    def _support(self, rows: Floats) -> Floats:
        rows = _both_ways(rows)
        holding = [*(rule.holds(rows) for rule in self.rules_), np.ones(len(rows), bool)]
        return np.asarray(self.counts_[np.argmax(holding, axis=0)])


def _both_ways(rows: Floats) -> Floats:
    """With each column also negated, "at least" is one more "at most"."""
    return np.hstack([rows, -rows])


def _next_rule(rows: Floats, wanted: Flags, random: np.random.RandomState) -> Rule | None:
    """Grown on two thirds of the rows and pruned on the rest, if it is right more than wrong."""
    if wanted.sum() < _LEAST_COVERED:
        return None
    prunes = dealt(wanted.astype(np.intp), 3, random) == 2
    columns, limits = _grown(rows[~prunes], wanted[~prunes])
    if not len(columns):
        return None
    covered = np.logical_and.accumulate(rows[prunes][:, columns] <= limits, axis=1)
    worth = (covered[wanted[prunes]].sum(axis=0) + 1) / (covered.sum(axis=0) + 2)
    length = worth.argmax() + 1
    rule = Rule(columns[:length], limits[:length])
    return rule if worth.max() >= 0.5 and wanted[rule.holds(rows)].mean() > 0.5 else None


def _grown(rows: Floats, wanted: Flags) -> Rule:
    """Adds the condition with FOIL's highest gain until only wanted rows are covered."""
    columns, limits = [], []
    while wanted.any() and not wanted.all():
        order = rows.T.argsort(axis=1)
        values = np.take_along_axis(rows.T, order, axis=1)
        column, last = np.nonzero(values[:, :-1] < values[:, 1:])
        hits = wanted[order].cumsum(axis=1)[column, last]
        before = (wanted.sum() + 1) / (len(wanted) + 1)
        gains = hits * np.log((hits + 1) / (last + 2) / before) * (hits >= _LEAST_COVERED)
        if gains.max(initial=0) <= 0:
            break
        best = gains.argmax()
        low, high = values[column[best], last[best] : last[best] + 2]
        columns.append(column[best])
        limits.append(min(low / 2 + high / 2, np.nextafter(high, low)))
        kept = order[column[best], : last[best] + 1]
        rows, wanted = rows[kept], wanted[kept]
    return Rule(np.array(columns, np.intp), np.array(limits))
