"""The rhythm of a MIDI file that Doinu wrote, which needs no rounding."""

from collections.abc import Sequence
from fractions import Fraction

from ..midi_marks import ROUNDED_TICKS
from .midi_events import Press, Track
from .midi_rhythm import Rhythm

_LONGEST_VALUE = 32  # in units of a length's own denominator


def is_as_written(tracks: Sequence[Track], ticks: int) -> bool:
    """A sequencer keeps Doinu's mark in a file that someone then adds to or plays into."""
    parts = [presses for track in tracks for presses in track.presses.values()]
    if len(parts) != 1 or not parts[0]:
        return False
    notes = exact_rhythm(parts[0], ticks).notes
    onsets = {onset for onset, _, _ in notes}
    placed = sum(
        end in onsets or (end - onset).numerator <= _LONGEST_VALUE for onset, end, _ in notes
    )
    return 2 * placed >= len(notes) and all(onset < end for onset, end, _ in notes)


def exact_rhythm(presses: Sequence[Press], ticks: int) -> Rhythm:
    notes = [(exact_time(p.start, ticks), exact_time(p.end, ticks), p.pitch) for p in presses]
    return Rhythm(notes)


def exact_time(tick: int, ticks: int) -> Fraction:
    """Where the writer had to round, a simple time that gives this tick."""
    time = Fraction(tick, ticks)
    if ticks != ROUNDED_TICKS:
        return time
    simpler = (time.limit_denominator(2**power) for power in range(ticks.bit_length() + 1))
    return next(near for near in simpler if round(near * ticks) == tick)
