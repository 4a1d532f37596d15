"""Values that change along a tune: key, metre and tempo."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Generic, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Change(Generic[T]):
    time: Fraction
    value: T
    guessed: bool = False


# In order of time, never empty, and starting at 0.
Timeline = tuple[Change[T], ...]


def constant(value: T, *, guessed: bool = False) -> Timeline[T]:
    return (Change(Fraction(0), value, guessed),)


def change_at(timeline: Timeline[T], time: Fraction) -> Change[T]:
    """The change in force at a time."""
    if len(timeline) == 1:
        return timeline[0]
    return timeline[max(0, bisect_right(timeline, time, key=lambda change: change.time) - 1)]


def moved_timeline(changes: Sequence[Change[T]], shift: Fraction) -> Timeline[T]:
    """Later or earlier by `shift`, and still starting at 0."""
    times = [Fraction(0), *(max(Fraction(0), change.time + shift) for change in changes[1:])]
    latest = dict(zip(times, changes, strict=True))
    return tuple(replace(change, time=time) for time, change in latest.items())
