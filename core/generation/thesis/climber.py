"""A line that is changed a few slots at a time, and rescored only around them."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from operator import itemgetter

from ..constraints import Line, Stretch
from ..solver import Solver, fits
from .scoring import BEFORE_THE_TUNE, IMPROVEMENT, WindowBits

Gap = tuple[int, int, int, int]  # two leaders, and how far at least and at most the second is above


class Climber:
    """`line` holds an index into the solver's values at each leader's place, and stays valid."""

    def __init__(self, solver: Solver, window_bits: WindowBits, start: Line) -> None:
        self._constraints, self._bonds = solver.constraints, solver.bonds
        self._window_bits = window_bits
        bonds = solver.bonds
        self.line = [*map(bonds.values.index, start), BEFORE_THE_TUNE]

        # Copies of a passage have the same windows, which are scored once and weighted.
        padded = [len(start)] * (window_bits.width - 1) + bonds.leaders
        windows = Counter(
            tuple(padded[slot : slot + window_bits.width]) for slot in range(len(start))
        )
        self._readers = [(_reader(window), weight) for window, weight in windows.items()]
        self._windows_of: dict[int, list[int]] = {leader: [] for leader in padded}
        for number, window in enumerate(windows):
            for leader in set(window):
                self._windows_of[leader].append(number)
        self._bits = [window_bits[read(self.line)] * weight for read, weight in self._readers]
        self.bits = sum(self._bits) / len(start)  # the cross-entropy, in bits a note

        self._stretches_of: dict[int, set[Stretch]] = {leader: set() for leader in bonds.groups}
        for stretch in solver.constraints.stretches:
            for leader in bonds.leaders[stretch.start : stretch.stop]:
                self._stretches_of[leader].add(stretch)
        self._gaps_of: dict[int, list[Gap]] = {leader: [] for leader in bonds.groups}
        for gap in _gaps(solver):
            for leader in gap[:2]:
                self._gaps_of[leader].append(gap)

    @property
    def values(self) -> Line:
        return tuple(self._bonds.values[self.line[leader]] for leader in self._bonds.leaders)

    def try_change(self, change: Mapping[int, int]) -> bool:
        """Keep new values for some leaders, if they are valid and make the line more probable."""
        line, readers, window_bits = self.line, self._readers, self._window_bits
        before = [(leader, line[leader]) for leader in change]
        touched: set[int] = set()
        for leader, value in change.items():
            line[leader] = value
            touched.update(self._windows_of[leader])
        gain, rescored = 0.0, []
        for number in touched:
            read, weight = readers[number]
            bits = window_bits[read(line)] * weight
            gain += self._bits[number] - bits
            rescored.append((number, bits))
        if gain > IMPROVEMENT and all(map(self._is_valid_around, change)):
            for number, bits in rescored:
                self._bits[number] = bits
            self.bits -= gain / len(self._bonds.leaders)
            return True
        for leader, value in before:
            line[leader] = value
        return False

    def _is_valid_around(self, leader: int) -> bool:
        line, bonds = self.line, self._bonds
        for one, other, least, most in self._gaps_of[leader]:
            if not least <= bonds.values[line[other]] - bonds.values[line[one]] <= most:
                return False
        for stretch in self._stretches_of[leader]:
            elapsed = 0
            for each in bonds.leaders[stretch.start : stretch.stop]:
                if not fits(self._constraints, stretch, elapsed, bonds.values[line[each]]):
                    return False
                elapsed += bonds.values[line[each]]
            if elapsed != stretch.total:
                return False
        for link in dict.fromkeys(link for link, _, _ in bonds.links_of[leader]):
            table = bonds.tables[link.viewpoint.name]
            if len({table[line[previous]][line[current]] for previous, current in link.pairs}) > 1:
                return False
        return all(difference.holds(line) for difference in bonds.contrasts_of[leader])


def _gaps(solver: Solver) -> Iterator[Gap]:
    leaders = solver.bonds.leaders
    for shift in solver.constraints.shifts:
        for offset in range(shift.length):
            pair = leaders[shift.source + offset], leaders[shift.target + offset]
            yield *pair, shift.semitones, shift.semitones
    if (step := solver.constraints.largest_step) is not None:
        yield from ((*pair, -step, step) for pair in solver.bonds.neighbours)


def _reader(window: tuple[int, ...]) -> Callable[[list[int]], tuple[int, ...]]:
    """`itemgetter` is the fastest, but gives no tuple for one item."""
    return itemgetter(*window) if len(window) > 1 else lambda line: (line[window[0]],)
