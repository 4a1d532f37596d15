"""Similarity by pattern covering (Goienetxea, 2019, section 4.3.2).

Two tunes are covered with the patterns that they share, the most interesting first and without
overlap. Their similarity is the summed interest.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...analysis.viewpoints import Ints
from ...music.melody import Span
from .covering_kernel import Doubles, Runs, cover
from .method import CONTOURS, Covering
from .tune import UNDEFINED, Tune, spans_of


class SharedPattern(NamedTuple):
    viewpoint: str
    start: int  # in the query's notes
    other_start: int
    length: int
    interest: float

    @property
    def relation(self) -> str:
        """Its viewpoint, under the names that the analysis has for the contours."""
        return "+".join(CONTOURS.get(part, part) for part in self.viewpoint.split("+"))

    @property
    def span(self) -> Span:
        return self.start, self.start + self.length

    @property
    def other_span(self) -> Span:
        return self.other_start, self.other_start + self.length


class Coverer:
    """Compares queries with some tunes, which also give the chance of each value."""

    def __init__(self, tunes: Sequence[Tune], method: Covering) -> None:
        self._method = method
        self._spans = spans_of(tunes)
        self._alphabets: list[tuple[Ints, int]] = []  # each with its first symbol
        rows, first = [], 0
        for name in method.viewpoints:
            values = np.concatenate([tune.values(name) for tune in tunes])
            alphabet, symbols = np.unique(values, return_inverse=True)
            self._alphabets.append((alphabet, first))
            rows.append(symbols + first)
            first += len(alphabet)
        self._symbols = np.array(rows, np.int64)
        self._counts = np.bincount(self._symbols.ravel())

    def scores(self, query: Tune, chosen: Ints, member: int | None = None) -> Doubles:
        """Where the query is that `member` of the tunes, its own notes are not counted."""
        return self._cover(query, chosen, member)[0]

    def patterns(self, query: Tune, index: int) -> list[SharedPattern]:
        """The most interesting first."""
        _, runs, interests = self._cover(query, np.array([index]), None)
        return [
            SharedPattern(self._method.viewpoints[view], start, other_start, length, interest)
            for (view, start, other_start, length), interest in zip(
                runs.tolist(), interests.tolist(), strict=True
            )
        ]

    def _cover(
        self, query: Tune, chosen: Ints, member: int | None
    ) -> tuple[Doubles, Runs, Doubles]:
        counts = self._counts.copy()
        if member is not None:
            np.subtract.at(counts, self._symbols[:, slice(*self._spans[member])], 1)
        own, surprises = self._symbols_of(query, counts)
        first_with, next_alike = np.full(len(counts), -1), np.empty_like(own)
        for view, row in enumerate(own.tolist()):
            for note, symbol in enumerate(row):
                if symbol != UNDEFINED:
                    next_alike[view, note], first_with[symbol] = first_with[symbol], note
        spans = self._spans[chosen]
        most = own.size * int(np.diff(spans).max(initial=0))  # runs never share a pair of notes
        room, worths, scores = (
            np.empty((3, most, 4), np.int16),
            np.empty((3, most)),
            np.empty(len(spans)),
        )
        chains = first_with, next_alike
        collinear = self._method.collinear
        taken = cover(
            own, surprises, *chains, self._symbols, spans, collinear, room, worths, scores
        )
        return scores, room[2, :taken], worths[2, :taken]

    def _symbols_of(self, query: Tune, counts: Ints) -> tuple[Ints, Doubles]:
        """A value that no tune has is as good as undefined."""
        symbols = np.empty((len(self._alphabets), len(query)), np.int64)
        surprises = np.zeros((len(symbols), len(query) + 1))
        for view, (alphabet, first) in enumerate(self._alphabets):
            values = query.values(self._method.viewpoints[view])
            places = np.searchsorted(alphabet, values).clip(max=len(alphabet) - 1)
            is_known = (alphabet[places] == values) & (values != UNDEFINED)
            symbols[view] = np.where(is_known, first + places, UNDEFINED)
            total = counts[first : first + len(alphabet)][alphabet != UNDEFINED].sum()
            chances = counts[first + places].clip(min=1) / max(total, 1)
            surprises[view, 1:] = -np.log(chances).cumsum()
        return symbols, surprises
