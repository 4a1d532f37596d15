"""Stochastic hill climbing (Goienetxea 2019, sections 2.3.3 and 2.3.4).

From a random line that keeps the structure, random changes are kept whenever they make the line
more probable. Changes are drawn without replacement, so a round with no gain proves convergence.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations
from random import Random

from ..styles.ngram import NGram
from .bonds import leaders, members
from .climber import Climber
from .constraints import Line
from .network import indexes
from .solver import Solver

# The thesis's limits, for its tunes of up to about this many notes; longer ones get more.
MOST_ITERATIONS = {"pitch": 10**4, "duration": 10**6}
THESIS_LENGTH = 100


@dataclass(frozen=True)
class Climb:
    line: Line
    bits: tuple[tuple[int, float], ...]  # (iteration, cross-entropy) after each gain


def hill_climb(solver: Solver, model: NGram, random: Random) -> Climb:
    constraints = solver.constraints
    moves = _PitchMoves(solver) if constraints.attribute == "pitch" else _RhythmMoves(solver)
    climber = Climber(solver, model, moves.random_start(random))
    limit = MOST_ITERATIONS[constraints.attribute] * max(1, len(climber.line) / THESIS_LENGTH)
    trace = [(0, climber.bits)]
    iteration, gains = 0, 0
    while gains < len(trace):
        gains = len(trace)
        for change in moves.one_round(climber, random):
            iteration += 1
            if iteration > limit:
                break
            if change and climber.try_change(change):
                trace.append((iteration, climber.bits))
    return Climb(climber.values, (*trace, (iteration, climber.bits)))


class _PitchMoves:
    """Put another pitch in one place, and carry it to the pattern's other occurrences."""

    def __init__(self, solver: Solver) -> None:
        self._solver = solver
        bonds = solver.bonds
        self._options = {leader: indexes(solver.domain(leader)) for leader in bonds.groups}
        counterpart = leaders(len(bonds.leaders), solver.constraints.relations)
        related = {
            first: sorted({bonds.leaders[slot] for slot in slots})
            for first, slots in members(counterpart).items()
        }
        self._related = {leader: related[counterpart[leader]] for leader in bonds.groups}

    def random_start(self, random: Random) -> Line:
        return self._solver.first_solution(random)

    def one_round(self, climber: Climber, random: Random) -> Iterator[dict[int, int] | None]:
        moves = [(leader, value) for leader, values in self._options.items() for value in values]
        random.shuffle(moves)
        for leader, value in moves:
            if value != climber.line[leader]:
                yield self._carried(climber, leader, value, random)

    def _carried(
        self, climber: Climber, leader: int, value: int, random: Random
    ) -> dict[int, int] | None:
        change = {leader: value}
        waiting = {other for other in self._related[leader] if other != leader}
        if not waiting:
            return change
        undo = climber.assign(change)
        for other in sorted(waiting):
            waiting.remove(other)
            undo[other] = climber.line[other]
            options = self._options[other]
            for option in (undo[other], *random.sample(options, len(options))):
                climber.assign({other: option})
                if self._agrees(climber, other, waiting):
                    change[other] = option
                    break
            else:
                climber.assign(undo)
                return None
        climber.assign(undo)
        return change

    def _agrees(self, climber: Climber, leader: int, waiting: set[int]) -> bool:
        leader_of = self._solver.bonds.leaders
        return all(
            climber.holds(
                link,
                (
                    slot
                    for slot in link.slots
                    if leader_of[slot] not in waiting and leader_of[slot - 1] not in waiting
                ),
            )
            for link in climber.links_of[leader]
        )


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
