"""The greedy covering: take the best repeat, recount the rest, and go on until none is left.

Recounting is lazy. Covering notes can only lower a repeat's rank, so each class of repeats waits
in a heap under its last known rank, and is recounted or split only when it comes to the top.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from ..music.melody import Span
from .discovery import Repeats, discover
from .interest import interest
from .lines import Lines
from .rejected import Veto, longest_allowed
from .room import Passages, Room

Rank = tuple[float, ...]
# Of interest and length; the lowest rank is taken first. More of either must never rank later.
Ranking = Callable[[float, int], Rank]

_UNCOUNTED = -1  # in place of a first start, so that a mere ceiling is looked at before its ties
_DISCOVERY_OVERHEAD = 200  # what discovering costs on no notes, in starts recounted


def by_interest(interest: float, length: int) -> Rank:
    return -interest, -length


def by_length(interest: float, length: int) -> Rank:
    return -length, -interest


class Choice(NamedTuple):
    passages: Passages
    interest: float


def cover(
    lines: Lines,
    parents: tuple[Passages, ...],
    taken: Sequence[Span],
    vetoes: Sequence[Veto],
    *,
    threshold: float,
    min_length: int,
    ranking: Ranking,
) -> list[Choice]:
    """Patterns for the tune, or for the first occurrences of the parents, around those taken."""
    room = Room(lines, parents)
    room.take(taken)
    queue = _Queue(lines, room, threshold, ranking, vetoes)
    queue.fill(_first_repeats(lines, parents, min_length))
    choices: list[Choice] = []
    while queue.heap and room.free_notes >= 2 * min_length:
        if choice := queue.settle_top():
            room.take(choice.passages.spans)
            choices.append(choice)
        elif queue.waste > room.free_notes * len(lines.names) + _DISCOVERY_OVERHEAD:
            # Discovering afresh is now cheaper than dismissing covered classes one by one.
            queue.fill(discover(lines, room.usable_steps(), min_length))
    return choices


@lru_cache(maxsize=16)
def _first_repeats(lines: Lines, parents: tuple[Passages, ...], min_length: int) -> Repeats:
    """Kept because they don't depend on the threshold, which the user drags."""
    return discover(lines, Room(lines, parents).usable_steps(), min_length)


class _Queue:
    def __init__(
        self, lines: Lines, room: Room, threshold: float, ranking: Ranking, vetoes: Sequence[Veto]
    ) -> None:
        self._lines, self._room, self._threshold, self._ranking = lines, room, threshold, ranking
        self._vetoes = vetoes
        self._starts: list[int] = []
        # Rank, first start, then the class as `Repeats` has it. The order settles ties.
        self.heap: list[tuple[Rank, int, list[int]]] = []
        # Covered starts met since the last fill, less the live ones that a fill would recount.
        self.waste = 0

    def fill(self, repeats: Repeats) -> None:
        self._starts, self.waste = repeats.starts, 0
        self.heap = [
            (self._ranking(ceiling, repeat_class[2]), _UNCOUNTED, repeat_class)
            for ceiling, repeat_class in repeats.reaching(self._threshold)
        ]
        heapify(self.heap)

    def settle_top(self) -> Choice | None:
        """Recount the top class. It gives the best repeat of all if its rank still stands."""
        rank, first_start, (line, shortest, longest, first, stop) = heappop(self.heap)
        limits = self._room.limits
        starts = [start for start in self._starts[first:stop] if limits[start] - start >= shortest]
        self.waste += (stop - first - len(starts)) - len(starts)
        if len(starts) < 2:
            return None
        starts.sort()
        second_roomiest = sorted([limits[start] - start for start in starts])[-2]
        longest = min(longest, second_roomiest, starts[-1] - starts[0])
        if longest < shortest:
            return None

        count = len(self._room.leftmost(starts, shortest))
        surprise = float(self._lines.surprise(line, starts[0], longest))
        ceiling = interest(count, self._lines.note_count - longest + 1, surprise)
        if ceiling < self._threshold:
            return None
        new_rank = self._ranking(ceiling, longest)
        fitting = self._room.leftmost(starts, longest)
        if len(fitting) < count:  # shorter and more often, or longer and less? Try each half.
            middle = (shortest + longest) // 2
            for lengths in (shortest, middle), (middle + 1, longest):
                heappush(self.heap, (new_rank, _UNCOUNTED, [line, *lengths, first, stop]))
            return None

        if (allowed := longest_allowed(self._vetoes, fitting, longest)) < longest:
            if allowed >= shortest:
                heappush(self.heap, (new_rank, _UNCOUNTED, [line, shortest, allowed, first, stop]))
            return None

        # The class goes back even when chosen: its shorter repeats may fit elsewhere.
        heappush(self.heap, (new_rank, fitting[0], [line, shortest, longest, first, stop]))
        if (new_rank, fitting[0]) != (rank, first_start):
            return None
        return Choice(Passages(tuple(fitting), longest), ceiling)
