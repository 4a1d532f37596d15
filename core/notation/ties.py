"""Notes that are written in several pieces."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise

from ..music.melody import Melody
from ..music.note import NO_MARKS, Marks


@dataclass(frozen=True, slots=True)
class Ties:
    """Ties between separate events, whose halves a repeat may set apart on the page."""

    leaving: frozenset[Fraction] = frozenset()  # where a note ends and is held on
    arriving: frozenset[Fraction] = frozenset()  # where one starts that was already sounding


NO_TIES = Ties()


def cut_at(melody: Melody, cuts: Sequence[Fraction], *, rests_too: bool = False) -> Melody:
    """With each note that is held across one of these sorted times in pieces."""
    events = []
    for event, (onset, end) in zip(melody.events, pairwise(melody.event_times), strict=True):
        inside = cuts[bisect_right(cuts, onset) : bisect_left(cuts, end)]
        if not (inside and (event.pitch or rests_too)):
            events.append(event)
            continue
        events += [
            replace(
                event,
                duration=stop - start,
                lyrics=event.lyrics if start == onset else (),
                marks=share_of(event.marks, start - onset, stop - start, last=stop == end),
                ends_phrase=event.ends_phrase and stop == end,
            )
            for start, stop in pairwise((onset, *inside, end))
        ]
    return replace(melody, events=tuple(events))


def share_of(marks: Marks, elapsed: Fraction, duration: Fraction, *, last: bool) -> Marks:
    """The marks for one of a tied note's heads."""
    return replace(
        NO_MARKS if elapsed else marks,
        chords=tuple(
            replace(chord, offset=chord.offset - elapsed)
            for chord in marks.chords
            if elapsed <= chord.offset and (last or chord.offset < elapsed + duration)
        ),
        fermata=marks.fermata and last,
        # Where one slur ends and the next starts on the same note, they must not cross.
        ends_slur=marks.ends_slur and (not elapsed if marks.starts_slur else last),
    )
