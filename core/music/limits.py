"""How much music Doinu takes in. Each limit lies well above real use."""

from fractions import Fraction

from ..messages import DoinuError

MOST_MEGABYTES = 100  # of a file, and of what it unpacks to
MOST_NOTES = 500_000
MOST_BARS = 100_000
MOST_PASSES = 100
MOST_QUARTERS = 400_000


def check_note_count(count: int) -> None:
    if count > MOST_NOTES:
        raise DoinuError("too-many-notes", limit=MOST_NOTES)


def check_length(*, bars: int | Fraction = 0, quarters: int | Fraction = 0) -> None:
    if bars > MOST_BARS or quarters > MOST_QUARTERS:
        raise DoinuError("music-too-long", bars=MOST_BARS, quarters=MOST_QUARTERS)


def check_passes(passes: int) -> None:
    if passes > MOST_PASSES:
        raise DoinuError("too-many-passes", passes=passes, limit=MOST_PASSES)
