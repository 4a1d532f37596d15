"""The route that repeat signs make through written music.

A repeat with no start goes back to the end of the one before. After a da capo or dal segno,
repeats are not taken again and the last ending is sung.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise

from .form import STRAIGHT_THROUGH, Form, Leg, Sign, SignKind
from .limits import check_length, check_passes

Stretch = tuple[Fraction, Fraction]  # a start and an end on the written clock

_JUMPS = {SignKind.DA_CAPO, SignKind.DAL_SEGNO}
# At one barline, what closes the bar before comes ahead of what opens the bar after.
CLOSING = (SignKind.END_ENDING, SignKind.END_REPEAT, SignKind.FINE, SignKind.TO_CODA, *_JUMPS)


@dataclass
class _Ending:
    start: Fraction
    end: Fraction
    passes: tuple[int, ...]
    last_pass: int = 0  # of its whole set of endings
    is_last: bool = False


def form_of(signs: Iterable[Sign], end: Fraction, *, start: Fraction = Fraction(0)) -> Form:
    """The form that the signs give. A melody with an upbeat has a `start` above 0."""
    route = _Route(signs, start, end)
    legs = _legs(route.stretches(), start)
    return Form(route.completed_signs(), legs) if len(legs) > 1 else STRAIGHT_THROUGH


def form_of_sections(sections: Iterable[Stretch], signs: Sequence[Sign] = ()) -> Form:
    """The form of sections sung in a stated order, each with its own repeats."""
    routes = (_Route(signs, start, end) for start, end in sections)
    return Form((), _legs(stretch for route in routes for stretch in route.stretches()))


def form_of_route(route: Iterable[Stretch], end: Fraction, *candidates: Sequence[Sign]) -> Form:
    """The route as listed, with the first set of signs that gives that same route."""
    listed = form_of_sections(route)
    if len(listed.legs) == 1 and listed.legs[0].length == end:
        return STRAIGHT_THROUGH
    forms = (form_of(signs, end) for signs in candidates)
    return next((form for form in forms if form.legs == listed.legs), listed)


def _legs(stretches: Iterable[Stretch], sung_start: Fraction = Fraction(0)) -> tuple[Leg, ...]:
    legs: list[Leg] = []
    for count, (start, end) in enumerate(stretches):
        if legs and legs[-1].written_end == start:
            legs[-1] = replace(legs[-1], length=end - legs[-1].written_start)
        else:
            legs.append(Leg(legs[-1].sung_end if legs else sung_start, start, end - start))
        check_length(bars=count, quarters=legs[-1].sung_end)
    return tuple(legs)


class _Route:
    def __init__(self, signs: Iterable[Sign], start: Fraction, end: Fraction) -> None:
        self.start, self.end = start, end
        self.at: dict[Fraction, dict[SignKind, tuple[int, ...]]] = defaultdict(dict)
        for sign in signs:
            if start < sign.time <= end if sign.kind in CLOSING else start <= sign.time < end:
                check_passes(max(sign.passes, default=0))
                self.at[sign.time][sign.kind] = sign.passes
        self.times = sorted({start, end, *self.at})
        self.following = dict(pairwise(self.times))
        self.segnos, self.codas = self._times_of(SignKind.SEGNO), self._times_of(SignKind.CODA)
        if len(self.codas) > 1 and not self._times_of(SignKind.TO_CODA):
            # The same symbol often marks both where to leave and where to land.
            leaving = self.at[self.codas.pop(0)]
            leaving[SignKind.TO_CODA] = leaving.pop(SignKind.CODA)
        self.endings = self._endings()
        self.times = sorted({*self.times, *(ending.end for ending in self.endings.values())})
        self.following = dict(pairwise(self.times))

    def _times_of(self, kind: SignKind) -> list[Fraction]:
        return [time for time in self.times if kind in self.at[time]]

    def _endings(self) -> dict[Fraction, _Ending]:
        sets: list[list[_Ending]] = []
        for start in self._times_of(SignKind.START_ENDING):
            passes = self.at[start][SignKind.START_ENDING]
            follows = sets and sets[-1][-1].end == start and 1 not in passes
            if not follows:
                sets.append([])
            passes = passes or (len(sets[-1]) + 1,)
            sets[-1].append(_Ending(start, self._end_of_ending(start, passes), passes))
        for endings in sets:
            self._close_last(endings)
            last_pass = max(number for ending in endings for number in ending.passes)
            # A lone first ending is left out the last time through.
            last_pass += len(endings) == 1 and SignKind.END_REPEAT in self.at[endings[0].end]
            for ending in endings:
                ending.last_pass, ending.is_last = last_pass, ending is endings[-1]
        # A bracket that no pass would reach must not cost its notes.
        reached = (endings for endings in sets if any(1 in ending.passes for ending in endings))
        return {ending.start: ending for endings in reached for ending in endings}

    def _close_last(self, endings: Sequence[_Ending]) -> None:
        """A last ending left open runs on through the next strain, to that strain's repeat sign."""
        first, last = endings[0], endings[-1]
        usual = first.end - first.start
        if last.end - last.start > 2 * usual and SignKind.END_REPEAT in self.at[last.end]:
            last.end = last.start + usual

    def _end_of_ending(self, start: Fraction, passes: tuple[int, ...]) -> Fraction:
        """A first ending runs to its repeat sign, even where its bracket stops short."""
        time, bracket_end = start, None
        while time < self.end:
            time = self.following[time]
            here = self.at[time]
            if SignKind.END_REPEAT in here:
                return time
            if SignKind.END_ENDING in here:
                bracket_end = bracket_end or time
            if here.keys() & {SignKind.START_ENDING, SignKind.START_REPEAT}:
                break
            if bracket_end and 1 not in passes:
                break
        return bracket_end or time

    def stretches(self) -> Iterator[Stretch]:
        time = opening = self.start
        current_pass, ending = 1, None
        jumps_taken: set[Fraction] = set()
        returning = False  # on the way from a da capo or dal segno to where it was written
        while time < self.end:
            if SignKind.START_REPEAT in self.at[time] and time != opening and not ending:
                opening, current_pass = time, 1
            if time in self.endings:
                ending = self.endings[time]
                if (ending.last_pass if returning else current_pass) not in ending.passes:
                    time = ending.end
                    if ending.is_last:
                        opening, current_pass = time, 1
                    ending = None
                    continue
            yield time, self.following[time]
            time = self.following[time]
            here = self.at[time]
            closed = ending if ending and ending.end == time else None
            if closed or SignKind.END_REPEAT in here:
                ending = None
                if not returning and current_pass < self._passes_at(time, closed):
                    if opening != self.start:
                        self.at[opening].setdefault(SignKind.START_REPEAT, ())
                    time, current_pass = opening, current_pass + 1
                    continue
                if not closed or closed.is_last:
                    opening, current_pass = time, 1
            if returning and SignKind.FINE in here:
                return
            if returning and SignKind.TO_CODA in here and self.codas and self.codas[-1] >= time:
                time = opening = next(coda for coda in self.codas if coda >= time)
                current_pass, ending, returning = 1, None, False
            elif time in jumps_taken:
                returning = False
            elif (target := self._jump_target(time)) is not None:
                jumps_taken.add(time)
                time = opening = target
                current_pass, ending, returning = 1, None, True

    def _passes_at(self, time: Fraction, ending: _Ending | None) -> int:
        here = self.at[time]
        if ending is None:
            return max(here[SignKind.END_REPEAT], default=2)
        # An ending that leads to another implies a repeat, unless a jump leads there instead.
        return ending.last_pass if SignKind.END_REPEAT in here or not here.keys() & _JUMPS else 0

    def _jump_target(self, time: Fraction) -> Fraction | None:
        if SignKind.DA_CAPO in self.at[time]:
            return self.start
        if SignKind.DAL_SEGNO in self.at[time]:
            return max((segno for segno in self.segnos if segno < time), default=None)
        return None

    def completed_signs(self) -> tuple[Sign, ...]:
        """The signs as they were followed: brackets paired, and implied starts written out."""
        brackets = (SignKind.START_ENDING, SignKind.END_ENDING)
        counted = {ending.end for ending in self.endings.values()}  # by the endings' numbers
        signs = [
            Sign(time, kind, () if time in counted else passes)
            for time in self.times
            for kind, passes in self.at[time].items()
            if kind not in brackets
        ]
        for ending in self.endings.values():
            signs.append(Sign(ending.start, SignKind.START_ENDING, ending.passes))
            signs.append(Sign(ending.end, SignKind.END_ENDING))
        return tuple(
            sorted(signs, key=lambda sign: (sign.time, sign.kind not in CLOSING, sign.kind.value))
        )
