"""The result of analysis: two trees of patterns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ..music.melody import Span
from .viewpoints import DURATION

SHORTEST_PATTERN = 2  # notes


def is_rhythmic(viewpoint: str) -> bool:
    return viewpoint == DURATION.name


@dataclass(frozen=True)
class Pattern:
    """Passages of equal length that agree in a viewpoint.

    A child lists its occurrences inside every occurrence of its parent. One that two parents
    share stands under each, with the same label, and all its occurrences are related. So
    does a pinned one, wherever its occurrences lie.
    """

    label: str
    viewpoint: str  # such as "pitch", "5pc+d3pc" or "dur"
    interest: float
    occurrences: tuple[Span, ...]
    children: tuple["Pattern", ...] = ()
    pinned: bool = False
    colour: int | None = None  # its place in the palette; None follows the label
    borne_out: bool = True  # only a pinned pattern can be at odds with the template's notes

    @property
    def length(self) -> int:
        start, stop = self.occurrences[0]
        return stop - start


def walk(patterns: Sequence[Pattern], depth: int = 0) -> Iterator[tuple[Pattern, int]]:
    """Every pattern with its depth, parents first."""
    for pattern in patterns:
        yield pattern, depth
        yield from walk(pattern.children, depth + 1)


@dataclass(frozen=True)
class Structure:
    melodic: tuple[Pattern, ...] = ()
    rhythmic: tuple[Pattern, ...] = ()
    rejected: tuple[Pattern, ...] = ()  # by the user, so variations need not keep these alike

    def by_label(self) -> dict[str, Pattern]:
        """Each pattern once, childless, with its occurrences under all its parents."""
        merged: dict[str, Pattern] = {}
        for pattern, _ in walk(self.melodic + self.rhythmic):
            earlier = merged[pattern.label].occurrences if pattern.label in merged else ()
            spans = tuple(sorted({*earlier, *pattern.occurrences}))
            merged[pattern.label] = replace(pattern, occurrences=spans, children=())
        return merged
