"""The order in which a line is filled, and the values that each step may take.

A free slot is chosen, and its copies follow at once. Lines have one more column than the tune has
slots, which stands for whatever is unknown.
"""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ..analysis.viewpoints import Ints, Viewpoint
from .constraints import Stretch
from .network import indexes
from .solver import Solver, fits

Mask = NDArray[np.bool_]
UNKNOWN = -1000
FROM_THE_START = -1


class Plan:
    def __init__(self, solver: Solver) -> None:
        self.solver = solver
        self.values = np.array(solver.bonds.values)
        self.size = len(solver.bonds.leaders)
        root, self.shift = _roots(solver)
        options = {slot: indexes(solver.domain(slot)) for slot in np.unique(root).tolist()}
        self.free = np.array([slot for slot, each in options.items() if len(each) > 1], dtype=int)
        # The free slot whose choice settles each slot.
        self.settled_by = np.where(np.isin(root, self.free), root, FROM_THE_START)
        self.blank = np.full(self.size + 1, UNKNOWN)
        for slot in np.flatnonzero(self.settled_by == FROM_THE_START).tolist():
            self.blank[slot] = self.values[options[root[slot]][0]] + self.shift[slot]
        self.copies: dict[int, list[int]] = defaultdict(list)
        for slot, first in enumerate(self.settled_by.tolist()):
            self.copies[first].append(slot)
        self._domains = np.zeros((self.size, len(self.values)), dtype=bool)
        for slot in self.free.tolist():
            self._domains[slot, options[slot]] = True
        self._gather_links()
        self._steps: dict[int, list[tuple[int, int]]] = defaultdict(list)
        for pair in solver.bonds.neighbours:
            self._steps[self.settled_by[list(pair)].max()].append(pair)
        self._differences: dict[int, list[Ints]] = defaultdict(list)
        for difference in solver.bonds.differences:
            pairs = np.array(difference.pairs).T
            self._differences[self.settled_by[pairs].max()].append(pairs)
        self._timings = dict(self._timing_tables())

    def allowed(self, lines: Ints, slot: int) -> Mask:
        """For each line, the values that this free slot can take after the choices so far."""
        mask = np.repeat(self._domains[None, slot], len(lines), axis=0)

        def value(other: int) -> Ints:
            chosen_now = self.settled_by[other] == slot
            return self.values[None] + self.shift[other] if chosen_now else lines[:, other, None]

        for viewpoint, model, pair in self._links[slot]:
            mask &= viewpoint.value(*map(value, model)) == viewpoint.value(*map(value, pair))
        largest_step = self.solver.constraints.largest_step or 0
        for previous, current in self._steps[slot]:
            mask &= abs(value(current) - value(previous)) <= largest_step
        for pairs in self._differences[slot]:
            now = (self.settled_by[pairs] == slot).any(axis=0)
            one, other = pairs[:, ~now]
            differs = (lines[:, one] != lines[:, other]).any(axis=1)[:, None]
            for first, second in pairs[:, now].T:
                differs = differs | (value(first) != value(second))
            mask &= differs
        if slot in self._timings:
            start, onsets, table = self._timings[slot]
            elapsed = lines[:, start:slot].sum(axis=1)
            rows = np.minimum(np.searchsorted(onsets, elapsed), len(onsets) - 1)
            mask &= table[rows] & (onsets[rows] == elapsed)[:, None]
        return mask

    def _gather_links(self) -> None:
        """Each pair of a link must agree with the pair that is settled first, its model."""
        self._links: dict[int, list[tuple[Viewpoint, tuple[int, int], tuple[int, int]]]]
        self._links = defaultdict(list)
        # For a slot whose contour is bound: where its model is, and how strict the bond is.
        self.models: dict[int, tuple[tuple[int, int], Viewpoint]] = {}
        self.is_imitated = np.zeros(self.size, dtype=int)
        settled = self.settled_by.tolist()
        for link in self.solver.bonds.links:
            model, *others = sorted(
                link.pairs, key=lambda pair: max(map(settled.__getitem__, pair))
            )
            for pair in others:
                if [settled[slot] for slot in pair] != [settled[slot] for slot in model] or (
                    np.ptp(self.shift[list(pair)] - self.shift[list(model)])
                ):
                    self._links[max(settled[slot] for slot in pair)].append(
                        (link.viewpoint, model, pair)
                    )
                    self.models[pair[1]] = model, link.viewpoint
                    self.is_imitated[model[1]] = 1

    def _timing_tables(self) -> Iterator[tuple[int, tuple[int, Ints, Mask]]]:
        """From each onset that a free slot can have, the durations that leave a way on."""
        solver, values = self.solver, self.solver.bonds.values
        alike: dict[int, list[Stretch]] = defaultdict(list)
        for stretch in solver.constraints.stretches:
            alike[solver.bonds.leaders[stretch.start]].append(stretch)
        for stretch in solver.constraints.stretches:
            for slot in range(stretch.start, stretch.stop):
                if self.settled_by[slot] != slot:
                    continue
                onsets = sorted(solver.onsets(slot))
                ends = solver.onsets(slot + 1) if slot + 1 < stretch.stop else [stretch.total]
                table = [
                    [
                        onset + value in ends
                        and all(
                            fits(solver.constraints, each, onset, value)
                            for each in alike.get(stretch.start, [stretch])
                        )
                        for value in values
                    ]
                    for onset in onsets
                ]
                yield slot, (stretch.start, np.array(onsets), np.array(table))


def _roots(solver: Solver) -> tuple[Ints, Ints]:
    """For each slot, the first that it copies or transposes, and by how many semitones."""
    leaders = solver.bonds.leaders
    related: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for each in solver.constraints.shifts:
        for offset in range(each.length):
            source, target = leaders[each.source + offset], leaders[each.target + offset]
            related[source].append((target, each.semitones))
            related[target].append((source, -each.semitones))
    found: dict[int, tuple[int, int]] = {}
    for root in solver.bonds.groups:
        waiting = [(root, 0)]
        while waiting:
            leader, shift = waiting.pop()
            if leader not in found:
                found[leader] = root, shift
                waiting += [(other, shift + more) for other, more in related.get(leader, ())]
    roots, shifts = np.array([found[leader] for leader in leaders]).T
    return roots, shifts
