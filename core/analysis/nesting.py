"""Covers a tune, then the patterns that cover it, and so on down, around what the user pinned.

All the patterns of one level are covered together, so that two of them can share a child.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from ..music.melody import Span
from .covering import Choice
from .lines import Lines
from .placing import Guidance, Placed
from .rejected import Veto
from .room import Passages
from .structure import Pattern

# From the parents, the spans that are taken and the vetoes, to the choices made around them.
Cover = Callable[[tuple[Passages, ...], Sequence[Span], Sequence[Veto]], list[Choice]]


def nested_patterns(lines: Lines, cover: Cover, guidance: Guidance, levels: int) -> list[Pattern]:
    """Childless and level by level. Only the pinned ones have labels."""
    patterns: list[Pattern] = []
    parents: tuple[Passages, ...] = ()
    waiting = sorted(guidance.pins, key=lambda pin: -pin.pattern.length)
    for depth in range(levels):
        vetoes = [Veto(each.passages, depth < each.depth) for each in guidance.rejections]
        firm = [pin for pin in waiting if pin.depth <= depth]
        while True:
            choices = cover(parents, _in_first_occurrences(firm, parents), vetoes)
            level = [_spread(choice.passages, parents) for choice in choices]
            # A nested pin lets a pattern enclose it, but not cut it or take its place.
            if not (cut := [pin for pin in waiting if _is_cut(pin.passages, level)]):
                break
            firm += cut
        patterns += (
            Pattern("", lines.strictest(*passages), choice.interest, passages.spans)
            for passages, choice in zip(level, choices, strict=True)
        )
        outermost = list(_outermost(waiting, level))
        patterns += (pin.pattern for pin in outermost)
        waiting = [pin for pin in waiting if pin not in outermost]
        if not (parents := tuple(sorted([*level, *(pin.passages for pin in outermost)]))):
            break
    return patterns + [pin.pattern for pin in waiting]


def _spread(found: Passages, parents: Sequence[Passages]) -> Passages:
    """What was found in the parents' first occurrences, in all their occurrences."""
    if not parents:
        return found
    starts: list[int] = []
    for start in found.starts:
        origins = parents[bisect_right(parents, start, key=lambda p: p.starts[0]) - 1].starts
        starts += (origin + start - origins[0] for origin in origins)
    return Passages(tuple(sorted(starts)), found.length)


def _in_first_occurrences(pins: Sequence[Placed], parents: Sequence[Passages]) -> list[Span]:
    """The notes that pins take, where a parent's first occurrence stands for all."""
    spans = [span for pin in pins for span in pin.pattern.occurrences]
    if not parents:
        return spans
    return [
        (starts[0] + max(start - origin, 0), starts[0] + min(stop - origin, length))
        for starts, length in parents
        for start, stop in spans
        for origin in Passages(starts, length).meeting(start, stop)
    ]


def _is_cut(pin: Passages, level: Sequence[Passages]) -> bool:
    return any(
        other.length <= pin.length or origin > start or origin + other.length < stop
        for other in level
        for start, stop in pin.spans
        for origin in other.meeting(start, stop)
    )


def _outermost(waiting: Sequence[Placed], level: Sequence[Passages]) -> Iterator[Placed]:
    """The pins that lie in no pattern of this level, and in no longer pin."""
    covered = {note for each in level for span in each.spans for note in range(*span)}
    for pin in waiting:
        notes = set(chain.from_iterable(range(*span) for span in pin.pattern.occurrences))
        if covered.isdisjoint(notes):
            yield pin
        covered |= notes
