"""What a file holds and a melody has no place for."""

from collections.abc import Set
from enum import Enum
from functools import reduce

from ..messages import Message, message


class Omission(Enum):
    """The value is the code of its name."""

    UNREACHED_BARS = "unreached-bars"
    LOWER_STAVES = "lower-staves"
    UNPITCHED_NOTES = "unpitched-notes"
    CUE_NOTES = "cue-notes"
    GRACE_NOTES = "stray-grace-notes"
    CHORD_SYMBOLS = "unknown-chord-symbols"
    TREMOLOS = "tremolos"
    DYNAMICS = "dynamics"
    PLAYING_MARKS = "playing-marks"
    LOOSE_WORDS = "loose-words"
    TEXT = "other-text"
    OTHER_READINGS = "other-readings"


def about_omissions(omitted: Set[Omission]) -> list[Message]:
    """One sentence for them all, so that an ordinary score gets no flood of warnings."""
    names = [message(kind.value) for kind in Omission if kind in omitted]
    if not names:
        return []
    listed = reduce(lambda first, then: message("one-and-another", first=first, then=then), names)
    return [message("left-out", things=listed)]
