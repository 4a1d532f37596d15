"""Arranges patterns in a tree by what lies inside what, and labels those that were discovered."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import count

from ..music.melody import Span
from .labels import child_colour
from .structure import Pattern


@dataclass
class _Branch:
    """The occurrences that a pattern has under one parent."""

    spans: list[Span] = field(default_factory=list)
    children: dict[int, "_Branch"] = field(default_factory=dict)  # by their place in the list


def tree_of(
    patterns: Sequence[Pattern], top_label: Callable[[int], str], taken: frozenset[str]
) -> tuple[Pattern, ...]:
    """Of two patterns on the very same notes, the earlier in the list is the parent."""
    named = list(patterns)

    def grown(branch: _Branch, parent: Pattern | None) -> tuple[Pattern, ...]:
        def label(index: int) -> str:
            return f"{parent.label}.{index + 1}" if parent else top_label(index)

        free = (index for index in count() if label(index) not in taken)
        usual = set(map(label, range(len(branch.children) + len(taken)))) if taken else set()
        for place in branch.children:
            pattern = named[place]
            if not pattern.label:
                index = next(free)
                inherited = parent.colour if parent else None
                colour = None if inherited is None else child_colour(inherited, index + 1)
                named[place] = replace(pattern, label=label(index), colour=colour)
            elif pattern.pinned and pattern.label not in usual:
                next(free)  # so that renaming one pattern does not rename the next
        return tuple(
            replace(named[place], occurrences=tuple(each.spans), children=grown(each, named[place]))
            for place, each in branch.children.items()
        )

    return grown(_root(patterns), None)


def _root(patterns: Sequence[Pattern]) -> _Branch:
    root = _Branch()
    enclosing: list[_Branch] = []
    for start, _, place, stop in sorted(
        (start, -stop, place, stop)
        for place, pattern in enumerate(patterns)
        for start, stop in pattern.occurrences
    ):
        while enclosing and enclosing[-1].spans[-1][1] < stop:
            enclosing.pop()
        branch = (enclosing[-1] if enclosing else root).children.setdefault(place, _Branch())
        branch.spans.append((start, stop))
        enclosing.append(branch)
    return root
