"""Keeps the user's decisions on the same music while the melody is edited.

A passage takes in the notes that are inserted inside it or written over it, and not those that
are inserted before or after it. It forgets a note that is gone, whose id may be used again.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from typing import TypeVar

from ..music.melody import Melody, Span
from .decisions import NO_DECISIONS, Decisions, Pin, Rejection
from .placing import spans_of
from .structure import SHORTEST_PATTERN, Pattern, Structure

Decision = TypeVar("Decision", Pin, Rejection)


def followed(decisions: Decisions, before: Melody, after: Melody) -> Decisions:
    """A decision that is left with fewer than two passages ends."""
    if decisions == NO_DECISIONS or _ids(before) == (ids := _ids(after)):
        return decisions
    index_of = {note.id: index for index, note in enumerate(before.notes)}
    successors = _successors(before, after)

    def moved(decided: Sequence[Decision]) -> Iterator[Decision]:
        for each in decided:
            spans = _moved(spans_of(each.passages, index_of), successors)
            if len(spans) > 1:
                yield replace(each, passages=tuple(ids[start:stop] for start, stop in spans))

    return Decisions(tuple(moved(decisions.pins)), tuple(moved(decisions.rejections)))


def stand_in(structure: Structure, before: Melody, after: Melody) -> Structure:
    """Only to be shown until the edited melody is analysed: its occurrences may be unequal."""
    successors = _successors(before, after)

    def moved(patterns: Sequence[Pattern]) -> tuple[Pattern, ...]:
        return tuple(
            replace(pattern, occurrences=spans, children=moved(pattern.children))
            for pattern in patterns
            if (spans := _moved(pattern.occurrences, successors))
        )

    return Structure(moved(structure.melodic), moved(structure.rhythmic))


def _ids(melody: Melody) -> tuple[int, ...]:
    return tuple(note.id for note in melody.notes)


def _successors(before: Melody, after: Melody) -> list[range]:
    """For each old note, the new ones that stand in its place."""
    successors: list[range] = []
    changes = SequenceMatcher(None, _ids(before), _ids(after)).get_opcodes()
    for change, start, stop, low, high in changes:
        if change == "equal":
            successors += (range(index, index + 1) for index in range(low, high))
        elif start < stop:
            onsets = before.onsets[start + 1 : stop]
            cuts = [bisect_left(after.onsets, onset, low, high) for onset in onsets]
            successors += map(range, [low, *cuts], [*cuts, high])
    return successors


def _moved(spans: Sequence[Span], successors: Sequence[range]) -> tuple[Span, ...]:
    moved = ((successors[start].start, successors[stop - 1].stop) for start, stop in spans)
    return tuple((start, stop) for start, stop in moved if stop - start >= SHORTEST_PATTERN)
