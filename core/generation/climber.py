"""A line that is changed a few slots at a time, and rescored only around them."""

from collections.abc import Iterable, Mapping

import numpy as np

from ..styles.ngram import START, NGram, model_values
from .bonds import Link
from .constraints import Line
from .solver import Solver, fits

IMPROVEMENT = 1e-9  # less than this is rounding


class Climber:
    """`line` holds indexes into the solver's values, and always satisfies the constraints."""

    def __init__(self, solver: Solver, model: NGram, start: Line) -> None:
        self._constraints, self._bonds, self._model = solver.constraints, solver.bonds, model
        bonds = solver.bonds
        index = {value: index for index, value in enumerate(bonds.values)}
        self.line = [index[value] for value in start]

        values = model_values(bonds.values, model.viewpoint, solver.constraints.ticks_per_quarter)
        features = model.viewpoint.value(values[:, None], values[None, :])
        self._features: list[list[int]] = features.tolist()
        # Values that share a feature share its probability (the thesis's equation 2).
        rivals = (features[:, :, None] == features[:, None, :]).sum(axis=2)
        self._choice_bits: list[list[float]] = np.log2(rivals).tolist()

        self._link_tables: dict[str, list[list[int]]] = {
            viewpoint.name: bonds.table(viewpoint).tolist()
            for viewpoint in {link.viewpoint for link in bonds.links}
        }
        self.links_of: dict[int, list[Link]] = {leader: [] for leader in bonds.groups}
        for link in bonds.links:
            for leader in {bonds.leaders[slot - back] for slot in link.slots for back in (0, 1)}:
                self.links_of[leader].append(link)
        stretch_of = [
            stretch
            for stretch in solver.constraints.stretches
            for _ in range(stretch.start, stretch.stop)
        ]
        self._stretches_of = {
            leader: {stretch_of[slot] for slot in slots} if stretch_of else set()
            for leader, slots in bonds.groups.items()
        }
        size, reach = len(start), model.viewpoint.reach
        self._scored_by = {
            leader: {
                later
                for slot in slots
                for later in range(max(slot, reach), min(size, slot + model.order + reach))
            }
            for leader, slots in bonds.groups.items()
        }
        self._bits = [self._bits_at(slot) if slot >= reach else 0.0 for slot in range(size)]

    @property
    def values(self) -> Line:
        return tuple(self._bonds.values[index] for index in self.line)

    @property
    def bits(self) -> float:
        """The line's cross-entropy, in bits a note."""
        return sum(self._bits) / len(self._bits)

    def assign(self, change: Mapping[int, int]) -> dict[int, int]:
        """Give each leader's group a value, and return the change that undoes it."""
        line = self.line
        undo = {leader: line[leader] for leader in change}
        for leader, value in change.items():
            for slot in self._bonds.groups[leader]:
                line[slot] = value
        return undo

    def holds(self, link: Link, slots: Iterable[int]) -> bool:
        table, line = self._link_tables[link.viewpoint.name], self.line
        return len({table[line[slot - 1]][line[slot]] for slot in slots}) <= 1

    def try_change(self, change: Mapping[int, int]) -> bool:
        """Keep the change if it is valid and makes the line more probable."""
        undo = self.assign(change)
        slots = set().union(*(self._scored_by[leader] for leader in change))
        bits = {slot: self._bits_at(slot) for slot in slots}
        gain = sum(self._bits[slot] for slot in slots) - sum(bits.values())
        if gain > IMPROVEMENT and all(map(self._is_valid_around, change)):
            for slot, cost in bits.items():
                self._bits[slot] = cost
            return True
        self.assign(undo)
        return False

    def _is_valid_around(self, leader: int) -> bool:
        for stretch in self._stretches_of[leader]:
            elapsed = 0
            for index in self.line[stretch.start : stretch.stop]:
                if not fits(self._constraints, stretch, elapsed, self._bonds.values[index]):
                    return False
                elapsed += self._bonds.values[index]
            if elapsed != stretch.total:
                return False
        return all(self.holds(link, link.slots) for link in self.links_of[leader])

    def _bits_at(self, slot: int) -> float:
        line, features, reach = self.line, self._features, self._model.viewpoint.reach
        gram = [
            features[line[each - 1]][line[each]] if each >= reach else START
            for each in range(slot - self._model.order + 1, slot + 1)
        ]
        return self._model.bits(tuple(gram)) + self._choice_bits[line[slot - 1]][line[slot]]
