"""The metre of a melody, and where its barlines fall."""

from fractions import Fraction

from ..melody import Melody
from ..meter import Meter


def guess_meter(melody: Melody, *, meter: Meter | None = None) -> tuple[Meter, Fraction]:
    """The metre, and the first note's place in its bar: those that put long notes on downbeats."""
    if not melody.notes or (meter and meter.is_free):
        return meter or Meter(), Fraction(0)

    def fit(barring: tuple[Meter, Fraction]) -> Fraction:
        bar, shift = barring[0].bar_length, barring[1] - melody.onsets[0]
        timed = zip(melody.onsets[:200], melody.durations, strict=False)
        return bar * sum(duration for onset, duration in timed if (onset + shift) % bar == 0)

    meters = [meter] if meter else [Meter(4, 4), Meter(3, 4)]
    places = ((m, Fraction(half, 2)) for m in meters for half in range(int(2 * m.bar_length) or 1))
    return max(places, key=fit)
