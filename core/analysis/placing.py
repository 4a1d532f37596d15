"""Finds the user's decisions, which name notes by id, among the indexes of a melody."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import median_high
from typing import NamedTuple

from ..music.melody import Melody, Span
from .decisions import Decisions, Passage, Pin, Rejection
from .interest import interest
from .lines import Lines, lines_of
from .room import Passages
from .structure import SHORTEST_PATTERN, Pattern, is_rhythmic
from .surface import Surface


class Placed(NamedTuple):
    """A pin or a rejection, as the pattern that it names."""

    pattern: Pattern
    depth: int

    @property
    def passages(self) -> Passages:
        return Passages(tuple(start for start, _ in self.pattern.occurrences), self.pattern.length)


class Guidance(NamedTuple):
    """The decisions on one of the two structures."""

    pins: tuple[Placed, ...]
    rejections: tuple[Placed, ...]
    labels: frozenset[str]  # those that any decision has taken


def guidance(melody: Melody, surface: Surface, decisions: Decisions, *, rhythmic: bool) -> Guidance:
    everything: tuple[Pin | Rejection, ...] = (*decisions.pins, *decisions.rejections)
    index_of = {note.id: index for index, note in enumerate(melody.notes)} if everything else {}

    def placed(decided: Sequence[Pin | Rejection]) -> Iterator[Placed]:
        for each in decided:
            spans = spans_of(each.passages, index_of)
            if is_rhythmic(each.viewpoint) == rhythmic and len(spans) > 1:
                yield Placed(_pattern(each, spans, surface), each.depth)

    labels = frozenset(each.label for each in everything)
    return Guidance(tuple(placed(decisions.pins)), tuple(placed(decisions.rejections)), labels)


def spans_of(passages: Sequence[Passage], index_of: Mapping[int, int]) -> list[Span]:
    """In order, without those that have too few notes left or that run into the one before."""
    found = ([index_of[each] for each in passage if each in index_of] for passage in passages)
    spans: list[Span] = []
    for start, stop in sorted((min(each), max(each) + 1) for each in found if each):
        if stop - start >= SHORTEST_PATTERN and (not spans or spans[-1][1] <= start):
            spans.append((start, stop))
    return spans


def _pattern(decision: Pin | Rejection, spans: Sequence[Span], surface: Surface) -> Pattern:
    lines = lines_of(surface, (decision.viewpoint,))
    starts, length = _of_one_length(spans, lines)
    holds = bool(lines.agreement(starts, length).all())
    surprise = float(lines.surprise(0, starts[0], length))
    return Pattern(
        decision.label,
        decision.viewpoint,
        interest(len(starts), lines.note_count - length + 1, surprise) if holds else 0.0,
        tuple((start, start + length) for start in starts),
        pinned=isinstance(decision, Pin),
        colour=decision.colour if isinstance(decision, Pin) else None,
        borne_out=holds,
    )


def _of_one_length(spans: Sequence[Span], lines: Lines) -> Passages:
    """Longer passages lose their end or their opening, whichever leaves them more alike."""
    usual = median_high(stop - start for start, stop in spans)
    # One that has lost half its notes drops out, and does not cut down all the others.
    whole = [(start, stop) for start, stop in spans if 2 * (stop - start) > usual]
    spans = whole if len(whole) > 1 else spans
    length, model = min((stop - start, start) for start, stop in spans)

    def likeness(start: int) -> int:
        return int(lines.agreement((model, start), length).sum())

    starts = (
        start if stop - start == length else max(start, stop - length, key=likeness)
        for start, stop in spans
    )
    return Passages(tuple(starts), length)
