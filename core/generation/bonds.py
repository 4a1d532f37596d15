"""Relations, flattened into sets of slots that must agree."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise

import numpy as np

from ..analysis.viewpoints import Viewpoint
from ..messages import Message
from .constraints import Constraints, Relation

_IMPLIED = {
    "pitch": ("int", "intpc", "5pc", "3pc"),
    "int": ("intpc", "5pc", "3pc"),
    "5pc": ("3pc",),
    "dur": ("d3pc",),
}


@dataclass(frozen=True, eq=False)
class Link:
    """Pairs of successive notes, as (previous, current) leaders, that agree in a viewpoint."""

    viewpoint: Viewpoint
    pairs: tuple[tuple[int, int], ...]
    origin: Message


@dataclass(frozen=True, eq=False)
class Difference:
    """Pairs of leaders, at least one of which must differ in value."""

    pairs: tuple[tuple[int, int], ...]
    origin: Message

    def holds(self, line: Sequence[int]) -> bool:
        return any(line[one] != line[other] for one, other in self.pairs)


class Bonds:
    """Slots of equal value form a group, named after its first slot: its leader."""

    def __init__(self, constraints: Constraints) -> None:
        size = len(constraints.allowed)
        self.values: list[int] = sorted(frozenset().union(*set(constraints.allowed)))
        equalities = [each for each in constraints.relations if each.viewpoint.reach == 0]
        self.leaders = leaders(size, equalities)
        self.groups = members(self.leaders)
        self.links = [
            link
            for viewpoint, relations in _by_viewpoint(constraints.relations).items()
            for link in self._links(viewpoint, relations)
        ]
        self.links_of: dict[int, list[tuple[Link, int, int]]] = {each: [] for each in self.groups}
        for link in self.links:
            for pair in link.pairs:
                for leader in set(pair):
                    self.links_of[leader].append((link, *pair))
        self.differences = list(self._differences(constraints))
        self.contrasts_of: dict[int, list[Difference]] = {each: [] for each in self.groups}
        for difference in self.differences:
            for leader in {leader for pair in difference.pairs for leader in pair}:
                self.contrasts_of[leader].append(difference)
        # The pairs of successive leaders that the largest step binds.
        self.neighbours = [] if constraints.largest_step is None else self._neighbours(constraints)
        values = np.array(self.values, dtype=np.int64)
        # By a viewpoint's name, its value for each (previous, current) pair of value indexes.
        self.tables: dict[str, list[list[int]]] = {
            viewpoint.name: viewpoint.value(values[:, None], values[None, :]).tolist()
            for viewpoint in {link.viewpoint for link in self.links}
        }

    def _differences(self, constraints: Constraints) -> Iterable[Difference]:
        seen = set()
        for contrast in constraints.contrasts:
            spans = (self.leaders[start : start + contrast.length] for start in contrast.starts)
            for one, other in combinations(spans, 2):
                pairs = {(min(pair), max(pair)) for pair in zip(one, other, strict=True)}
                unlike = tuple(sorted(pair for pair in pairs if pair[0] != pair[1]))
                if unlike not in seen:
                    seen.add(unlike)
                    yield Difference(unlike, contrast.origin)

    def _neighbours(self, constraints: Constraints) -> list[tuple[int, int]]:
        fixed = {self.leaders[at] for at, each in enumerate(constraints.allowed) if len(each) == 1}
        return [pair for pair in dict.fromkeys(pairwise(self.leaders)) if not fixed >= set(pair)]

    def _links(self, viewpoint: Viewpoint, relations: Sequence[Relation]) -> Iterable[Link]:
        origins = {
            start + offset: relation.origin
            for relation in relations
            for start in relation.starts
            for offset in range(1, relation.length)
        }
        for slots in members(leaders(len(self.leaders), relations, first_offset=1)).values():
            # Pairs that are copies of one another agree by themselves.
            pairs = dict.fromkeys((self.leaders[slot - 1], self.leaders[slot]) for slot in slots)
            if len(pairs) > 1:
                yield Link(viewpoint, tuple(pairs), origins[slots[0]])


def _by_viewpoint(relations: Sequence[Relation]) -> dict[Viewpoint, list[Relation]]:
    """Those that are not equalities.

    Pins tie patterns together in ways that a search would meet too late. So where there are any,
    a relation is also listed under the looser viewpoints that it implies, and those come first.
    """
    viewpoints = list(dict.fromkeys(each.viewpoint for each in relations if each.viewpoint.reach))
    implied = _IMPLIED if any(each.is_pinned for each in relations) else {}
    viewpoints.sort(key=lambda viewpoint: len(implied.get(viewpoint.name, ())))
    return {
        viewpoint: [
            each
            for each in relations
            if viewpoint.name in (each.viewpoint.name, *implied.get(each.viewpoint.name, ()))
        ]
        for viewpoint in viewpoints
    }


def leaders(size: int, relations: Iterable[Relation], first_offset: int = 0) -> list[int]:
    """For each slot, the first slot that corresponds to it through any chain of relations."""
    parents = list(range(size))

    def root(slot: int) -> int:
        while parents[slot] != slot:
            parents[slot] = parents[parents[slot]]
            slot = parents[slot]
        return slot

    for relation in relations:
        first, *others = relation.starts
        for offset in range(first_offset, relation.length):
            for start in others:
                low, high = sorted((root(first + offset), root(start + offset)))
                parents[high] = low
    return [root(slot) for slot in range(size)]


def members(leader_of: Iterable[int]) -> dict[int, list[int]]:
    groups = defaultdict(list)
    for slot, leader in enumerate(leader_of):
        groups[leader].append(slot)
    return dict(groups)
