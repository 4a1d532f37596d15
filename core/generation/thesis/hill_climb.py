"""Stochastic hill climbing (Goienetxea 2019, sections 2.3.3 and 2.3.4).

From a random line that keeps the structure, random changes are kept whenever they make the line
more probable. Changes are drawn without replacement, so a round with no gain proves convergence.
"""

from collections.abc import Callable, Iterator
from itertools import permutations
from random import Random

from ..bonds import Link, leaders, members
from ..constraints import Line
from ..network import indexes
from ..solver import Solver
from ..supply import Draw
from .climber import Climber
from .scoring import WindowBits

# The thesis's limits, for its tunes of up to about this many notes; longer ones get more.
MOST_ITERATIONS = {"pitch": 10**4, "duration": 10**6}
THESIS_LENGTH = 100
ITERATIONS_A_PULSE = 500
MANY_OCCURRENCES = 4  # past this, a round tries each new shape of a pattern only once


def hill_climb(
    solver: Solver, window_bits: WindowBits, random: Random, pulse: Callable[[], None]
) -> Draw:
    """`pulse` is called every few milliseconds, so that the caller can cancel."""
    constraints = solver.constraints
    moves = _PitchMoves(solver) if constraints.attribute == "pitch" else _RhythmMoves(solver)
    climber = Climber(solver, window_bits, moves.random_start(random))
    limit = MOST_ITERATIONS[constraints.attribute] * max(1, len(climber.line) / THESIS_LENGTH)
    trace = [(0, climber.bits)]
    iteration, gains = 0, 0
    while gains < len(trace):
        gains = len(trace)
        for change in moves.one_round(climber, random):
            iteration += 1
            if iteration > limit:
                break
            if iteration % ITERATIONS_A_PULSE == 0:
                pulse()
            if change and climber.try_change(change):
                trace.append((iteration, climber.bits))
    return Draw(climber.values, (*trace, (iteration, climber.bits)))


class _PitchMoves:
    """Put another pitch in one place, and carry it to the pattern's other occurrences."""

    def __init__(self, solver: Solver) -> None:
        self._solver = solver
        bonds = solver.bonds
        self._options = {leader: indexes(solver.domain(leader)) for leader in bonds.groups}
        counterpart = leaders(len(bonds.leaders), solver.constraints.relations)
        related = {
            first: dict.fromkeys(bonds.leaders[slot] for slot in slots)
            for first, slots in members(counterpart).items()
        }
        self._related = {leader: related[counterpart[leader]] for leader in bonds.groups}
        # Under note labels, those that may not share a leader's pitch.
        self._rivals = {
            leader: [
                other
                for difference in differences
                if len(difference.pairs) == 1
                for other in difference.pairs[0]
                if other != leader
            ]
            for leader, differences in bonds.contrasts_of.items()
        }

    def random_start(self, random: Random) -> Line:
        return self._solver.first_solution(random)

    def one_round(self, climber: Climber, random: Random) -> Iterator[dict[int, int] | None]:
        moves = [(leader, value) for leader, values in self._options.items() for value in values]
        random.shuffle(moves)
        carried = set()
        for leader, value in moves:
            if value == climber.line[leader]:
                continue
            related, shape = self._related[leader], self._shape(climber, leader, value)
            if holders := [each for each in self._rivals[leader] if climber.line[each] == value]:
                # They trade pitches, or a tune that uses every allowed pitch could never change.
                vacated = climber.line[leader]
                can_trade = all(vacated in self._options[each] for each in holders)
                yield {leader: value, **dict.fromkeys(holders, vacated)} if can_trade else None
            elif shape == self._shape(climber, leader, climber.line[leader]):
                yield {leader: value}
            elif len(related) <= MANY_OCCURRENCES or (next(iter(related)), shape) not in carried:
                carried.add((next(iter(related)), shape))
                yield self._carried(climber, leader, value, random)

    def _shape(self, climber: Climber, leader: int, value: int) -> tuple[int, ...]:
        """The intervals or contours around a note that other occurrences must share."""
        bonds, line = self._solver.bonds, climber.line
        return tuple(
            bonds.tables[link.viewpoint.name][value if previous == leader else line[previous]][
                value if current == leader else line[current]
            ]
            for link, previous, current in bonds.links_of[leader]
        )

    def _carried(
        self, climber: Climber, leader: int, value: int, random: Random
    ) -> dict[int, int] | None:
        """The other occurrences keep their pitch where it still agrees, or take one that does."""
        related, bonds, line = self._related[leader], self._solver.bonds, climber.line
        settled: dict[int, int] = {}
        agreed: dict[Link, int] = {}
        for other in (leader, *(each for each in related if each != leader)):
            options = [value] if other == leader else self._options[other]
            ready = []
            for link, previous, current in bonds.links_of[other]:
                neighbour = previous if current == other else current
                if neighbour != other and (neighbour in settled or neighbour not in related):
                    table, known = (
                        bonds.tables[link.viewpoint.name],
                        settled.get(neighbour, line[neighbour]),
                    )
                    features = table[known] if current == other else [row[known] for row in table]
                    ready.append((link, features))
                    if link in agreed:
                        options = [each for each in options if features[each] == agreed[link]]
            if not options:
                return None
            settled[other] = line[other] if line[other] in options else random.choice(options)
            agreed.update((link, features[settled[other]]) for link, features in ready)
        return {each: chosen for each, chosen in settled.items() if chosen != line[each]}


class _RhythmMoves:
    """Take a duration of the vocabulary from one note and give it to another in its stretch."""

    def __init__(self, solver: Solver) -> None:
        self._solver = solver
        leader_of = solver.bonds.leaders
        pairs = {
            (giver, taker): None
            for stretch in solver.constraints.stretches
            for giver, taker in permutations(leader_of[stretch.start : stretch.stop], 2)
            if giver != taker
        }
        self._moves = [(*pair, amount) for pair in pairs for amount in solver.bonds.values]
        self._index = {value: index for index, value in enumerate(solver.bonds.values)}

    def random_start(self, random: Random) -> Line:
        """The template's durations, shuffled within each stretch as far as the constraints let."""
        constraints = self._solver.constraints
        shuffled = constraints.reference and [
            duration
            for each in constraints.stretches
            for duration in random.sample(
                constraints.reference[each.start : each.stop], each.stop - each.start
            )
        ]
        return self._solver.first_solution(random, shuffled)

    def one_round(self, climber: Climber, random: Random) -> Iterator[dict[int, int] | None]:
        values, domain = self._solver.bonds.values, self._solver.domain
        for giver, taker, amount in random.sample(self._moves, len(self._moves)):
            shorter = self._index.get(values[climber.line[giver]] - amount)
            longer = self._index.get(values[climber.line[taker]] + amount)
            if shorter is None or longer is None:
                yield None
            else:
                allowed = domain(giver) >> shorter & domain(taker) >> longer & 1
                yield {giver: shorter, taker: longer} if allowed else None
