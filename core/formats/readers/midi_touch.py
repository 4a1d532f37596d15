"""What the fingers meant: which keys were struck together, and which by accident."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from statistics import median

from .midi_events import Press

Seconds = Callable[[int], float]  # of a tick

_TOGETHER, _ROLL, _WHOLE_ROLL = 0.03, 0.09, 0.3  # seconds
_HELD_TOGETHER = 0.11  # for longer than legato fingers overlap
_BRUSH, _BRUSH_REACH = 0.07, 0.08
_SOFT = 0.62  # of the usual velocity


def without_brushed(presses: Sequence[Press], seconds: Seconds) -> list[Press]:
    """A brushed key is short, and either very soft or soft and beside a key that was meant."""
    usual = median(press.velocity for press in presses)
    starts = [seconds(press.start) for press in presses]
    lengths = [seconds(press.end) - start for press, start in zip(presses, starts, strict=True)]

    def is_brushed(index: int) -> bool:
        press, start, length = presses[index], starts[index], lengths[index]
        if length > _BRUSH:
            return False
        near = range(
            bisect_left(starts, start - _BRUSH_REACH), bisect_right(starts, start + _BRUSH_REACH)
        )
        is_soft = press.velocity < _SOFT * usual
        return press.velocity < _SOFT * usual / 2 or any(
            0 < abs(presses[other].pitch - press.pitch) <= 2
            and (
                (is_soft and presses[other].velocity > press.velocity)
                or (lengths[other] > 3 * length and abs(starts[other] - start) <= _TOGETHER)
            )
            for other in near[:16]
        )

    return [press for index, press in enumerate(presses) if not is_brushed(index)]


def chords_in(presses: Sequence[Press], seconds: Seconds) -> list[list[Press]]:
    """Keys that go down at once, or one soon after another and then stay down together."""
    chords: list[list[Press]] = []
    for press in presses:
        if chords and _joins(chords[-1], press, seconds):
            chords[-1].append(press)
        else:
            chords.append([press])
    return chords


def _joins(chord: Sequence[Press], press: Press, seconds: Seconds) -> bool:
    last, start = chord[-1], seconds(press.start)
    wait = start - seconds(last.start)
    if start - seconds(chord[0].start) > _WHOLE_ROLL or wait > _ROLL:
        return False
    shared = seconds(min(last.end, press.end)) - start
    is_held = shared > max(_HELD_TOGETHER, 2.5 * wait) and abs(press.pitch - last.pitch) > 2
    return is_held or (wait <= _TOGETHER and (shared > wait or wait <= _TOGETHER / 2))
