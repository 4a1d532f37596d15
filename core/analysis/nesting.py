"""Covers a tune, then the patterns that cover it, and so on down: the tree of a structure.

All the patterns of one level are covered together, so that two of them can share a child.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from .covering import Choice, Ranking, by_interest, cover
from .lines import Lines
from .room import Passages
from .structure import Pattern


@dataclass
class _Node:
    passages: Passages  # under all its parents
    viewpoint: str
    interest: float
    label: str = ""
    # Each with its offsets from the start of an occurrence of this node.
    children: list[tuple["_Node", list[int]]] = field(default_factory=list)


def nested_patterns(
    lines: Lines,
    top_label: Callable[[int], str],
    *,
    threshold: float,
    min_length: int,
    max_depth: int,
    ranking: Ranking = by_interest,
    pinned: Sequence[Pattern] = (),
) -> tuple[Pattern, ...]:
    """Pinned patterns, which must share no note, join the top level before any is discovered."""

    def covering(parents: Sequence[_Node], taken: Sequence[_Node] = ()) -> list[Choice]:
        return cover(
            lines,
            tuple(parent.passages for parent in parents),
            threshold=threshold,
            min_length=min_length,
            ranking=ranking,
            taken=[node.passages for node in taken],
        )

    top = [_pinned_node(pattern) for pattern in pinned]
    top += [_node(lines, *choice) for choice in covering((), taken=top)]
    top.sort(key=lambda node: node.passages)
    for index, node in enumerate(top):
        node.label = top_label(index)
    level = top
    for _ in range(max_depth - 1):
        if not level:
            break
        level = _adopt(lines, level, covering(level))
    return tuple(_pattern(node, node.passages.starts) for node in top)


def _node(lines: Lines, passages: Passages, interest: float) -> _Node:
    return _Node(passages, lines.strictest(*passages), interest)


def _pinned_node(pattern: Pattern) -> _Node:
    starts = tuple(sorted(start for start, _ in pattern.occurrences))
    return _Node(Passages(starts, pattern.length), pattern.viewpoint, pattern.interest)


def _adopt(lines: Lines, parents: list[_Node], choices: list[Choice]) -> list[_Node]:
    """Spread choices made in the parents' first occurrences over all their occurrences.

    Parents come, and children go, in order of first occurrence.
    """
    origins = [parent.passages.starts[0] for parent in parents]
    named: Counter[int] = Counter()
    children = []
    for (found, length), interest in sorted(choices):
        offsets: dict[int, list[int]] = {}
        for start in found:
            index = bisect_right(origins, start) - 1
            offsets.setdefault(index, []).append(start - origins[index])
        starts = [
            start
            for index, within in offsets.items()
            for start in _spread(parents[index].passages.starts, within)
        ]
        child = _node(lines, Passages(tuple(sorted(starts)), length), interest)
        first_parent = min(offsets)
        named[first_parent] += 1
        child.label = f"{parents[first_parent].label}.{named[first_parent]}"
        for index, within in offsets.items():
            parents[index].children.append((child, within))
        children.append(child)
    return children


def _spread(starts: Sequence[int], offsets: Sequence[int]) -> list[int]:
    return [start + offset for start in starts for offset in offsets]


def _pattern(node: _Node, starts: Sequence[int]) -> Pattern:
    children = sorted(node.children, key=lambda entry: entry[1])
    return Pattern(
        node.label,
        node.viewpoint,
        node.interest,
        tuple((start, start + node.passages.length) for start in starts),
        tuple(_pattern(child, _spread(starts, offsets)) for child, offsets in children),
    )
