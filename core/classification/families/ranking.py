"""Ranks the tunes and families of a labelled collection, for a new tune or for each of its own."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...analysis.viewpoints import Ints
from ...progress import Progress, unwatched
from .alignment import Aligner
from .covering import Coverer
from .covering_kernel import Doubles
from .method import Covering
from .neighbourhood import Setting, all_pairs, best_setting, nearness, votes
from .sketches import SHORTLIST, Sketches, sketches_of
from .tune import Tune
from .verdict import LISTED

# Up to these, a query meets every tune, and every tune every other.
WHOLE_TUNES, WHOLE_NOTES = 1000, 80_000
_MOST_PAIRS = 12_000_000  # of notes, between a query and its shortlist
_FOLDS = 5

Remember = Callable[[Callable[[], Doubles]], Doubles]  # gives what the call would, if it knows


class Ranking(NamedTuple):
    order: Ints  # of the tunes, the nearest first
    similarities: Doubles  # of the first of them, as many as were compared
    families: dict[str, float]  # a share of the vote; under covering, the best tune's similarity


def comparer_of(tunes: Sequence[Tune], method: Covering | None) -> Aligner | Coverer:
    return Coverer(tunes, method) if method else Aligner(tunes)


def affordable(query: Tune, shortlist: Sequence[Tune]) -> int:
    """How many of them to compare: fewer where the tunes are long."""
    pairs = np.cumsum([len(query) * len(tune) for tune in shortlist])
    return max(2 * LISTED, int(pairs.searchsorted(_MOST_PAIRS)))


class Ranker:
    def __init__(
        self,
        tunes: Sequence[Tune],
        labels: Sequence[str],
        method: Covering | None = None,
        progress: Progress = unwatched,
        remember: Remember = lambda call: call(),
    ) -> None:
        self._tunes, self._method = tunes, method
        self._names = sorted(set(labels))
        numbers = {name: number for number, name in enumerate(self._names)}
        self._families = np.array([numbers[label] for label in labels])
        self._comparer = comparer = comparer_of(tunes, method)
        self._is_whole = len(tunes) <= WHOLE_TUNES and sum(map(len, tunes)) <= WHOLE_NOTES
        self._pairs: Doubles | None = None
        if self._is_whole and isinstance(comparer, Aligner):
            self._pairs = remember(lambda: all_pairs(comparer, tunes, progress))

    def rank(self, query: Tune) -> Ranking:
        if self._pairs is None:
            return self._directly(query)
        everyone = np.arange(len(self._tunes))
        row = self._comparer.scores(query, everyone)
        joined = np.block([[self._pairs, row[:, None]], [row, 1]])
        near = nearness(joined, self._setting, slice(-1, None))[0, :-1]
        return self._ranking(everyone, row.astype(float), near, self._setting)

    def leave_one_out(self, progress: Progress = unwatched) -> Iterator[tuple[int, Ranking]]:
        """Each tune among the others, under a setting that was chosen without its family."""
        everyone = np.arange(len(self._tunes))
        if self._pairs is None:
            for member, tune in enumerate(self._tunes):
                yield member, self._directly(tune, member)
                progress(member + 1, len(everyone))
            return
        folds = self._families % _FOLDS
        for fold in np.unique(folds):
            others = np.flatnonzero(folds != fold)
            pairs = self._pairs[np.ix_(others, others)]
            setting = best_setting(pairs, self._families[others], progress)
            near = nearness(self._pairs, setting)
            for member in np.flatnonzero(folds == fold).tolist():
                rest = np.delete(everyone, member)
                rows = self._pairs[member, rest], near[member, rest]
                yield member, self._ranking(rest, *rows, setting)

    @cached_property
    def _setting(self) -> Setting:
        assert self._pairs is not None
        return best_setting(self._pairs, self._families)

    @cached_property
    def _sketches(self) -> Sketches:
        return Sketches(sketches_of(self._tunes))

    def _directly(self, query: Tune, member: int | None = None) -> Ranking:
        order = np.arange(len(self._tunes)) if self._is_whole else self._sketches.order(query)
        order = chosen = order[order != member]
        if not self._is_whole:
            shortlist = order[:SHORTLIST]
            chosen = shortlist[: affordable(query, [self._tunes[n] for n in shortlist])]
        scores = self._comparer.scores(query, chosen, member).astype(float)
        ranking = self._ranking(chosen, scores, scores, Setting())
        return ranking._replace(order=np.concatenate([ranking.order, order[len(chosen) :]]))

    def _ranking(self, chosen: Ints, scores: Doubles, near: Doubles, setting: Setting) -> Ranking:
        places = np.argsort(-near, kind="stable")
        order, scores = chosen[places], scores[places]
        families = self._families[order]
        present, firsts = np.unique(families, return_index=True)
        if self._method:
            values = scores[firsts]
        else:
            values = votes(near[None, places], families, setting.softness)[0, present]
        ranked = {self._names[present[n]]: float(values[n]) for n in np.lexsort((firsts, -values))}
        return Ranking(order, scores, ranked)
