"""Where notes end that a player let go early or late, or left to the pedal."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from math import ceil, floor, log
from statistics import median, pstdev

from .midi_events import Notes, Press

# What a way to end a note costs, in log probability, beside ending it at the next note.
_REST_COST = 1.6
_PLACE_COSTS = {1: 0.0, 2: 0.4, 3: 2.5, 4: 3.5, 6: 4.0}  # by the denominator of its end
_SHORT_REST_COST = 2.0
_RAGGED_END_COST = 4.0  # of a long last note that stops off the beat
_TIED_END_COST = 2.5  # of a last note that no single notehead can show
_NOTEHEADS = {1, 2, 3, 4, 6, 8}  # the numerators of their lengths
_OTHER_TOUCH_COST = 1.0  # of a note held like those beside it, and not like most
_OVERLAP_COSTS = {False: 8.0, True: 0.7}  # in a single line, and where there are several voices
_BEFORE_A_REST = 0.82  # of the usual touch
_LEAST_SPREAD = 0.05  # of a note's length
_SLACK, _LONGEST_RINGING = 0.04, 4  # quarter notes
_SHORTEST_TOUCH, _STACCATO = 0.25, 0.7  # of a note's length


def with_ends(
    presses: Sequence[Press], onsets: dict[int, Fraction], time_of: Callable[[int], float]
) -> Notes:
    """Each note lasts until a later one, unless this player's touch shows that a rest follows."""
    starts = sorted({onsets[press.start] for press in presses})
    following = dict(pairwise(starts))
    gaps = [float(following.get(onsets[p.start], 0) - onsets[p.start]) for p in presses]
    helds = [time_of(press.end) - time_of(press.start) for press in presses]
    shares = [held / gap if gap > 0 else None for held, gap in zip(helds, gaps, strict=True)]
    fingered = [s for s, p in zip(shares, presses, strict=True) if s and not p.damped] or [1.0]
    usual = max(_SHORTEST_TOUCH, min(1.0, median(fingered)))
    usual_gap = median(gaps)  # in shorter notes, the jitter of the onsets would hide the touch
    long = (share for share, gap in zip(shares, gaps, strict=True) if share and gap >= usual_gap)
    unbroken = [min(share, 1.05) for share in long if share > _BEFORE_A_REST * usual]
    spread = max(_LEAST_SPREAD, 0.8 * pstdev(unbroken or [1]))
    has_voices = 8 * sum(share > 1.9 for share in fingered) > len(fingered)
    has_voices |= 4 * len(starts) < 3 * len(presses)
    notes = []
    for index, (press, held) in enumerate(zip(presses, helds, strict=True)):
        onset = onsets[press.start]
        beside = shares[max(0, index - 1) : index] + shares[index + 1 : index + 2]
        staccatos = (max(_SHORTEST_TOUCH, s) for s in beside if s and s < _STACCATO)
        touches = dict.fromkeys(staccatos, _OTHER_TOUCH_COST)
        touches |= {1: _OTHER_TOUCH_COST, usual: 0}
        if press.damped:  # the pedal fills a gap, but makes no new voice
            room = gaps[index] if onset in following else _LONGEST_RINGING
            held = max(held, min(room, time_of(press.damped) - time_of(press.start)))
        costs = {
            end: cost + _misfit(held, float(end - onset), touches, spread)
            for end, cost in _ends(onset, held, min(touches), starts, _OVERLAP_COSTS[has_voices])
        }
        notes.append((onset, min(costs, key=costs.__getitem__), press.pitch))
    return notes


def _misfit(held: float, length: float, touches: dict[float, float], spread: float) -> float:
    scale = spread * min(length, 2 * held) + _SLACK
    misfits = (cost + ((held - touch * length) / scale) ** 2 / 2 for touch, cost in touches.items())
    return min(misfits) + log(scale)


def _ends(
    onset: Fraction, held: float, touch: float, starts: Sequence[Fraction], overlap_cost: float
) -> Iterator[tuple[Fraction, float]]:
    """Where a note may end, and at what cost."""
    next_place = bisect_right(starts, onset)
    following = starts[next_place] if next_place < len(starts) else None
    release = float(onset) + held
    if following and release < following + 0.4 * min(float(following - onset), 1):
        yield following, 0
        if release >= following:
            return
    elif following:
        yield following, 0
        reached = bisect_left(starts, release)
        for later in starts[max(next_place + 1, reached - 1) : reached + 2]:
            yield later, overlap_cost
    division = 6 if onset.denominator % 3 == 0 else 4
    for aim in {release, float(onset) + held / touch}:
        for parts in (1, 2, division):
            for end in (Fraction(f(aim * parts), parts) for f in (floor, ceil)):
                cost = _REST_COST + _PLACE_COSTS[end.denominator]
                if not following and end.denominator > 1 and held > 1.4:
                    cost += _RAGGED_END_COST
                if not following and (end - onset).numerator not in _NOTEHEADS:
                    cost += _TIED_END_COST
                if following and end > following:
                    cost += overlap_cost
                elif following and 2 * (following - end) < 1:
                    cost += _SHORT_REST_COST
                if end > onset and end != following:
                    yield end, cost
    if not following:
        yield Fraction(floor(onset) + 1), _REST_COST
