"""The result of analysis: two trees of patterns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..music.melody import Span


@dataclass(frozen=True)
class Pattern:
    """Passages of equal length that agree in a viewpoint.

    A child lists its occurrences inside every occurrence of its parent. One that two parents
    share stands under each, with the same label, and all its occurrences are related.
    """

    label: str
    viewpoint: str  # such as "pitch", "5pc+d3pc" or "dur"
    interest: float
    occurrences: tuple[Span, ...]
    children: tuple["Pattern", ...] = ()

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

    def by_label(self) -> dict[str, Pattern]:
        """Each pattern once, childless, with its occurrences under all its parents."""
        merged: dict[str, Pattern] = {}
        for pattern, _ in walk(self.melodic + self.rhythmic):
            earlier = merged[pattern.label].occurrences if pattern.label in merged else ()
            spans = tuple(sorted({*earlier, *pattern.occurrences}))
            merged[pattern.label] = Pattern(
                pattern.label, pattern.viewpoint, pattern.interest, spans
            )
        return merged
