"""Finds lines that satisfy constraints, or names the conflict."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise, product
from random import Random

from ..messages import DoinuError, Message, message
from .bonds import Bonds
from .constraints import Constraints, Line, Stretch
from .network import ANY_VALUE, Check, Network, Rule, SearchAbandoned, Table, indexes
from .tuplets import can_be_written

DEAD_ENDS = 2_000  # before a search starts afresh
RESTARTS = 10
MOST_ONSETS = 20_000  # that a stretch can have; real rhythms give hundreds


class Solver:
    """The network's first variables are the slots; only a group's leader is used."""

    def __init__(self, constraints: Constraints) -> None:
        self.constraints = constraints
        self.bonds = Bonds(constraints)
        self._index = {value: index for index, value in enumerate(self.bonds.values)}
        self._domains = self._slot_domains()
        # For each slot of a stretch, the variable of its onset and the times that it indexes.
        self._onsets: dict[int, tuple[int, list[int]]] = {}
        rules = [*self._sum_rules(), *self._link_rules(), *self._distance_rules()]
        self._checks = self._contrast_checks()
        self._network = Network(self._domains, rules)
        if not self._network.is_consistent:
            raise _conflict(self._network.complaint)

    def domain(self, slot: int) -> int:
        """A bit for each of `bonds.values` that nothing yet rules out."""
        return self._network.domains[self.bonds.leaders[slot]]

    def onsets(self, slot: int) -> list[int]:
        """How many ticks into its stretch a slot may still start."""
        variable, times = self._onsets[slot]
        return [times[index] for index in indexes(self._network.domains[variable])]

    def accepts(self, line: Sequence[int]) -> bool:
        domains = self._network.domains.copy()
        for slot, leader in enumerate(self.bonds.leaders):
            domains[leader] &= 1 << self._index[line[slot]] if line[slot] in self._index else 0
            if not domains[leader]:
                return False
        differs = all(difference.holds(line) for difference in self.bonds.differences)
        return differs and self._network.allows(domains)

    def first_solution(
        self, random: Random, preferred: Sequence[int] | None = None, restarts: int = RESTARTS
    ) -> Line:
        """A random solution that takes the preferred values wherever it can, left to right."""
        for _ in range(restarts):
            try:
                return next(self.solutions(random, preferred))
            except SearchAbandoned:
                preferred = None
            except StopIteration:
                break
        raise _conflict(self._network.complaint)

    def solutions(
        self, random: Random, preferred: Sequence[int] | None = None, *, nearest: bool = False
    ) -> Iterator[Line]:
        """Every solution once. Raises SearchAbandoned where they are too hard to find.

        After its preferred value, a slot tries the others at random or from the `nearest`.
        """
        values = self.bonds.values

        def ordered(slot: int, options: list[int]) -> list[int]:
            random.shuffle(options)
            if preferred:
                distance = abs if nearest else bool
                options.sort(key=lambda option: distance(values[option] - preferred[slot]))
            return options

        leaders = list(self.bonds.groups)
        for chosen in self._network.search(
            leaders, ordered, self._checks, DEAD_ENDS + len(leaders)
        ):
            by_leader = dict(zip(leaders, chosen, strict=True))
            yield tuple(values[by_leader[leader]] for leader in self.bonds.leaders)

    def _slot_domains(self) -> list[int]:
        allowed = self.constraints.allowed
        masks = {each: sum(1 << self._index[value] for value in each) for each in set(allowed)}
        domains = [masks[each] for each in allowed]
        for slot, leader in enumerate(self.bonds.leaders):
            if not domains[slot]:
                raise DoinuError(f"no-{self.constraints.attribute}-allowed")
            domains[leader] &= domains[slot]
            if not domains[leader]:
                raise DoinuError("copies-cannot-agree", first=leader + 1, second=slot + 1)
        return domains

    def _new_variable(self, domain: int = ANY_VALUE) -> int:
        self._domains.append(domain)
        return len(self._domains) - 1

    def _link_rules(self) -> Iterator[Rule]:
        tables = {}
        for name, features in self.bonds.tables.items():
            lowest = min(map(min, features))
            tables[name] = Table(
                (previous, current, feature - lowest)
                for previous, row in enumerate(features)
                for current, feature in enumerate(row)
            )
        for link in self.bonds.links:
            shared = self._new_variable()
            complaint = message("relation-cannot-hold", relation=link.origin)
            for pair in link.pairs:
                yield Rule((*pair, shared), tables[link.viewpoint.name], complaint)

    def _distance_rules(self) -> Iterator[Rule]:
        """Shifts and the largest step: both limit the interval between two slots."""
        values, leaders = list(enumerate(self.bonds.values)), self.bonds.leaders
        unused = self._new_variable(1)

        @cache
        def table(least: int, most: int) -> Table:
            pairs = product(values, values)
            return Table(
                (i, j, 0) for (i, one), (j, other) in pairs if least <= other - one <= most
            )

        for shift in self.constraints.shifts:
            complaint = message("relation-cannot-hold", relation=shift.origin)
            for offset in range(shift.length):
                pair = leaders[shift.source + offset], leaders[shift.target + offset]
                yield Rule((*pair, unused), table(shift.semitones, shift.semitones), complaint)
        if (step := self.constraints.largest_step) is not None:
            numbers = dict(reversed([(pair, at) for at, pair in enumerate(pairwise(leaders), 1)]))
            for pair in self.bonds.neighbours:
                complaint = message("leap-too-small", first=numbers[pair], second=numbers[pair] + 1)
                yield Rule((*pair, unused), table(-step, step), complaint)

    def _contrast_checks(self) -> dict[int, list[Check]]:
        checks: dict[int, list[Check]] = {}
        for difference in self.bonds.differences:
            complaint = message("contrast-cannot-hold", passages=difference.origin)
            if not difference.pairs:
                raise _conflict(complaint)
            last = max(map(max, difference.pairs))
            checks.setdefault(last, []).append(Check(difference.holds, complaint))
        return checks

    def _sum_rules(self) -> Iterator[Rule]:
        tables: dict[tuple[int, int, int, bool], tuple[Table, list[int]]] = {}
        for stretch in self.constraints.stretches:
            count = stretch.stop - stretch.start
            shape = stretch.total, stretch.past_barline, stretch.bar_length, count == 1
            if shape not in tables:
                tables[shape] = self._steps_table(stretch)
            table, meanings = tables[shape]
            inner = [self._new_variable() for _ in range(count - 1)]
            times = [
                self._new_variable(1),
                *inner,
                self._new_variable(1 << meanings.index(stretch.total)),
            ]
            complaint = message(
                "stretch-cannot-be-filled" if count > 1 else "fixed-duration-not-allowed",
                first=stretch.start + 1,
                last=stretch.stop,
                bar=stretch.bar,
                quarters=f"{round(stretch.total / self.constraints.ticks_per_quarter, 3):g}",
            )
            for slot, (onset, end) in enumerate(pairwise(times), stretch.start):
                self._onsets[slot] = onset, meanings
                yield Rule((onset, self.bonds.leaders[slot], end), table, complaint)

    def _steps_table(self, stretch: Stretch) -> tuple[Table, list[int]]:
        """Triples of (time, duration, later time), and the times that their indexes stand for."""
        index_of_time = {0: 0, stretch.total: 1}
        unexplored, triples = [0], []
        while unexplored:
            if len(index_of_time) > MOST_ONSETS:
                raise DoinuError("rhythm-too-fine")
            time = unexplored.pop()
            for index, duration in enumerate(self.bonds.values):
                if fits(self.constraints, stretch, time, duration):
                    if time + duration not in index_of_time:
                        index_of_time[time + duration] = len(index_of_time)
                        unexplored.append(time + duration)
                    triples.append((index_of_time[time], index, index_of_time[time + duration]))
        return Table(triples), list(index_of_time)


def fits(constraints: Constraints, stretch: Stretch, elapsed: int, duration: int) -> bool:
    """Whether a duration may start that many ticks into a stretch."""
    if stretch.stop - stretch.start == 1:
        return elapsed == 0 and duration == stretch.total
    return elapsed + duration <= stretch.total and can_be_written(
        stretch.past_barline + elapsed, duration, stretch.bar_length, constraints.ticks_per_quarter
    )


def _conflict(complaint: Message) -> DoinuError:
    return DoinuError(complaint.code, **complaint.values)
