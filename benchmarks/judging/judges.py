"""Classifiers that try to tell real tunes from generated ones. 50% means that they cannot.

A template, its variation and its family share a fold, so no judge has met the tune that it rates.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

from doinu.core.generation.settings import Vary

from .melodic_statistics import melodic_statistics
from .rhythmic_statistics import joint_statistics, rhythmic_statistics
from .tune import Statistics, Tune, grams

FOLDS = 5
_TREES = 200
_LONGEST_GRAM = 4


@dataclass(frozen=True)
class Verdict:
    forest: float
    ngrams: float
    margin: float  # half the 95% interval of the better one

    @property
    def accuracy(self) -> float:
        return max(self.forest, self.ngrams)

    def __str__(self) -> str:
        each = f"forest {self.forest:.0%}, n-grams {self.ngrams:.0%}"
        return f"{self.accuracy:.1%} ± {100 * self.margin:.1f} ({each})"


def judge(
    real: Sequence[Tune], others: Sequence[Tune], families: Sequence[str], vary: Vary
) -> Verdict:
    """`families` names that of each real tune, and then of each other one."""
    tunes = [*real, *others]
    truth = np.arange(len(tunes)) >= len(real)
    table = np.array([list(statistics(tune, vary).values()) for tune in tunes])
    # The weighting sees every tune, but no label.
    weighting = TfidfVectorizer(analyzer=list, min_df=3, sublinear_tf=True)
    counts = weighting.fit_transform([list(_ngrams(tune, vary)) for tune in tunes])
    judges = (
        (RandomForestClassifier(_TREES, min_samples_leaf=3, random_state=0), table),
        (LogisticRegression(C=10, solver="liblinear"), counts),
    )
    forest, ngrams = (
        cross_val_predict(model, features, truth, groups=families, cv=GroupKFold(FOLDS)) == truth
        for model, features in judges
    )
    return Verdict(forest.mean(), ngrams.mean(), _margin(max(forest, ngrams, key=np.sum), families))


def _margin(right: NDArray[np.bool_], families: Sequence[str]) -> float:
    """Tunes of one family are not independent, so errors are summed by family first."""
    _, numbers = np.unique(families, return_inverse=True)
    deviations = np.bincount(numbers, right - right.mean())
    return float(1.96 * np.linalg.norm(deviations) / len(right))


def statistics(tune: Tune, vary: Vary) -> Statistics:
    found = joint_statistics(tune)
    if vary is not Vary.RHYTHM:
        found |= melodic_statistics(tune)
    if vary is not Vary.MELODY:
        found |= rhythmic_statistics(tune)
    return found


def _ngrams(tune: Tune, vary: Vary) -> Iterator[str]:
    intervals = np.append(0, tune.intervals)
    edges = np.zeros(len(tune), int)
    edges[tune.starts], edges[tune.ends], edges[0], edges[-1] = 1, 2, 3, 4
    views: list[tuple[int, tuple[object, ...]]] = [
        (2, (tune.degrees, tune.levels)),
        (2, (intervals, tune.durations)),
    ]
    if vary is not Vary.RHYTHM:
        views += [
            (_LONGEST_GRAM, (intervals,)),
            (_LONGEST_GRAM, (tune.degrees,)),
            (2, (tune.degrees, intervals)),
            (3, (tune.degrees, edges)),
        ]
    if vary is not Vary.MELODY:
        views += [
            (_LONGEST_GRAM, (tune.durations,)),
            (_LONGEST_GRAM, (tune.meters, tune.positions, tune.durations)),
            (3, (tune.durations, tune.levels, edges)),
        ]
    for number, (longest, columns) in enumerate(views):
        words = np.array([",".join(note) for note in np.array(columns, str).T.tolist()])
        for length in range(1, longest + 1):
            yield from (f"{number}{gram}" for gram in grams(words, length))


def giveaways(real: Sequence[Tune], varied: Sequence[Tune], vary: Vary) -> Iterator[str]:
    """A Markdown table of the statistics whose means differ most, for their spread."""
    names = list(statistics(real[0], vary))
    old, new = (
        np.array([list(statistics(tune, vary).values()) for tune in tunes])
        for tunes in (real, varied)
    )
    gaps = (new.mean(axis=0) - old.mean(axis=0)) / (np.vstack((old, new)).std(axis=0) + 1e-9)
    yield "| Statistic | Real | Generated | Gap, in standard deviations |\n|---|---|---|---|"
    for index in np.argsort(-np.abs(gaps))[:15]:
        means = f"{old[:, index].mean():.3f} | {new[:, index].mean():.3f}"
        yield f"| {names[index]} | {means} | {gaps[index]:+.2f} |"
