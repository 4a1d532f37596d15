"""Keeps the user's decisions on the same music while the melody is edited.

A passage takes in the notes that are inserted inside it or written over it, and not those that
are inserted before or after it. It forgets a note that is gone, whose id may be used again.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from typing import TypeVar

from ..music.melody import Melody
from .decisions import NO_DECISIONS, Decisions, Pin, Rejection
from .placing import spans_of
from .structure import SHORTEST_PATTERN

Decision = TypeVar("Decision", Pin, Rejection)


def followed(decisions: Decisions, before: Melody, after: Melody) -> Decisions:
    """A decision that is left with fewer than two passages ends."""
    if decisions == NO_DECISIONS:
        return decisions
    old, new = (tuple(note.id for note in melody.notes) for melody in (before, after))
    if old == new:
        return decisions
    index_of = {each: index for index, each in enumerate(old)}
    successors: list[range] = []  # for each old note, the new ones that stand in its place
    for change, start, stop, low, high in SequenceMatcher(None, old, new).get_opcodes():
        if change == "equal":
            successors += (range(index, index + 1) for index in range(low, high))
        elif start < stop:
            cuts = [
                bisect_left(after.onsets, t, low, high) for t in before.onsets[start + 1 : stop]
            ]
            successors += map(range, [low, *cuts], [*cuts, high])

    def moved(decided: Sequence[Decision]) -> Iterator[Decision]:
        for each in decided:
            passages = (
                new[successors[start].start : successors[stop - 1].stop]
                for start, stop in spans_of(each.passages, index_of)
            )
            kept = tuple(passage for passage in passages if len(passage) >= SHORTEST_PATTERN)
            if len(kept) > 1:
                yield replace(each, passages=kept)

    return Decisions(tuple(moved(decisions.pins)), tuple(moved(decisions.rejections)))
