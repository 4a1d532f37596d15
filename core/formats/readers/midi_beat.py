"""Where the beat lies in a performance: on the file's click, or wherever the player kept it."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, pairwise
from statistics import fmean, median

import numpy as np

from ...music.guessing.beat import Timing, timing_of
from ...music.guessing.rhythms import UNITS
from ...music.meter import Meter
from .midi_events import Press
from .midi_touch import Seconds, chords_in, without_brushed

_SAMPLE = 160  # chords, which tell whether there was a click
_FEWEST_TO_FIND = 6
# By how much, in log probability, a beat of the player's own must fit better than the click.
_LEAD, _LEAD_A_NOTE = 3.0, 0.6
_LOCKED = 0.6  # how closely onsets gather around the click's beats or their halves, from 0 to 1


@dataclass(frozen=True)
class Line:
    """Straight lines through points, and on at one slope beyond them."""

    xs: Sequence[float]
    ys: Sequence[float]
    slope: float

    def __call__(self, x: float) -> float:
        after = bisect_right(self.xs, x)
        at = max(0, after - 1)
        slope = self.slope
        if 0 < after < len(self.xs):
            slope = (self.ys[after] - self.ys[at]) / (self.xs[after] - self.xs[at])
        return self.ys[at] + slope * (x - self.xs[at])

    @classmethod
    def of_rates(cls, rates: Mapping[int, float], ticks: float) -> "Line":
        """From 0, rising by a rate in every `ticks`. Each rate holds from its tick on."""
        spans = ((end - start) * rates[start] / ticks for start, end in pairwise(rates))
        return cls(list(rates), list(accumulate(spans, initial=0)), rates[max(rates)] / ticks)


@dataclass(frozen=True)
class Beat:
    chords: list[list[Press]]
    timing: Timing
    seconds: Seconds
    is_found: bool  # and not the file's

    @cached_property
    def onsets(self) -> dict[int, Fraction]:
        """The written time of each tick that starts a note."""
        placed = zip(self.chords, self.timing.places.tolist(), strict=True)
        return {press.start: Fraction(place, UNITS) for chord, place in placed for press in chord}

    def played_time(self, tick: int) -> float:
        """In quarter notes, on a clock that gives way to every note."""
        return self._through_notes(self.seconds(tick))

    def nearest_time(self, tick: int) -> Fraction:
        """For a signature or a syllable."""
        return self.onsets.get(tick) or Fraction(max(0, round(4 * self.played_time(tick))), 4)

    def steady_time(self, tick: int) -> float:
        """On one that gives way only to a lag, or to the beats of a player with no click."""
        return self._through_beats(self.seconds(tick))

    @cached_property
    def _through_notes(self) -> Line:
        times = _times(self.chords, self.seconds)
        return Line(times, (self.timing.places / UNITS).tolist(), 1 / self.timing.quarter)

    @cached_property
    def _through_beats(self) -> Line:
        line = self._through_notes
        points = list(zip(line.xs, line.ys, strict=True))
        if not self.is_found:
            return Line([median(x - y / line.slope for x, y in points)], [0], line.slope)
        beat = float(max(self.timing.meter.beats))
        xs, ys = zip(
            points[0], *(point for point in points[1:] if point[1] % beat == 0), strict=True
        )
        return Line(xs, ys, line.slope)


@dataclass(frozen=True)
class Clock:
    """A file's own idea of time."""

    ticks: int  # in a quarter note
    seconds: Line

    def clicked_beat(self, presses: Sequence[Press], most: int | None = None) -> Beat:
        # A click that changes its tempo is still followed, so the usual tempo stands for it.
        middle = presses[len(presses) // 2].start
        quarter = min(2.0, max(0.2, self.seconds(middle + self.ticks) - self.seconds(middle)))
        seconds = Line([0], [0], quarter / self.ticks)
        chords = chords_in(without_brushed(presses, seconds), seconds)[:most]
        return Beat(chords, timing_of(_times(chords, seconds), quarter), seconds, is_found=False)

    def found_beat(
        self, presses: Sequence[Press], meter: Meter | None, most: int | None = None
    ) -> Beat:
        chords = chords_in(without_brushed(presses, self.seconds), self.seconds)[:most]
        timing = timing_of(_times(chords, self.seconds), None, meter)
        return Beat(chords, timing, self.seconds, is_found=True)

    def likelier_beat(self, presses: Sequence[Press], meter: Meter | None) -> Beat:
        beat = self.clicked_beat(presses, _SAMPLE)
        count = len(beat.chords)
        if count >= _FEWEST_TO_FIND:
            found = self.found_beat(presses, meter, _SAMPLE)
            lead = _LEAD + _LEAD_A_NOTE * count * self._is_locked(beat.chords)
            if found.timing.score / len(found.chords) > (beat.timing.score + lead) / count:
                return found if len(found.chords) < _SAMPLE else self.found_beat(presses, meter)
        return beat if count < _SAMPLE else self.clicked_beat(presses)

    def _is_locked(self, chords: Sequence[Sequence[Press]]) -> bool:
        """Notes that keep to the click can still make a likelier tune at twice or half its pace."""
        quarters = np.array([chord[0].start for chord in chords]) / self.ticks
        turns = np.exp(2j * np.pi * np.outer((1, 2, 4, 8), quarters))
        return bool(np.abs(turns.mean(axis=1)).max() > _LOCKED + 1 / len(chords))


def _times(chords: Sequence[Sequence[Press]], seconds: Seconds) -> list[float]:
    """The top note of a rolled chord is the one that is timed most."""
    tops = (max(chord, key=lambda press: press.pitch) for chord in chords)
    return [
        (seconds(top.start) + fmean(seconds(press.start) for press in chord)) / 2
        for chord, top in zip(chords, tops, strict=True)
    ]
