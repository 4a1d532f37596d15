"""The evidence that a phrase ends after each note.

A first network looks at the notes nearby, the bar and repetitions. A second one also hears what
the first said of the rest of the tune: a few bars away, and wherever the same passage recurs.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..melody import Melody
from ..meter import metric_level
from .line import Ints, Line, binned, floats, in_ticks, looked_up, neighbours, one_hot, table
from .network import Floats, shipped_network
from .tonic import scale_degrees

LOCAL_NETWORK, CONTEXT_NETWORK = "phrase-local", "phrase-context"

_LENGTH_EDGES = (-1.2, -0.7, -0.2, 0.2, 0.8, 1.3, 1.8, 2.3)
_COUNT_EDGES = (2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15)
_BAR_EDGES = (0.7, 1.3, 1.8, 2.2, 2.7, 3.3, 3.8, 4.2, 5.5)
_CYCLES = (0.5, 1, 2, 3, 4)  # bars
_FINE = 1440  # parts of a bar, enough for any usual note value


@dataclass(frozen=True)
class Boundaries:
    melody: Melody

    @cached_property
    def line(self) -> Line:
        return Line.of(self.melody)

    @cached_property
    def _metrical(self) -> tuple[Floats, Ints]:
        """Each note's metrical level, and its time from the first note in fine parts of a bar."""
        melody, line = self.melody, self.line
        changes = in_ticks(tuple(change.time for change in melody.meters))
        onsets = line.onsets + in_ticks(melody.onsets[:1])
        # Free metre has no bars, so a typical count of notes stands in for one.
        stand_in = max(1, round(4 * np.median(line.gaps)))
        bars = in_ticks(tuple(change.value.bar_length for change in melody.meters))
        bars[bars == 0] = stand_in
        bars_before = np.append(0, np.cumsum(np.ceil(np.diff(changes) / bars[:-1])))
        current = np.searchsorted(changes, onsets, side="right") - 1
        times = bars_before[current] + (onsets - changes[current]) / bars[current]
        places = current * _FINE + np.rint(times * _FINE) % _FINE
        _, examples, kinds = np.unique(places, return_index=True, return_inverse=True)
        levels = np.array([metric_level(*melody.place_in_bar(melody.onsets[i])) for i in examples])
        return one_hot(levels[kinds], 5), np.rint((times - times[0]) * _FINE).astype(np.int64)

    @cached_property
    def _resumptions(self) -> Ints:
        """When the next phrase would start, in fine parts of a bar from the first note."""
        times = self._metrical[1]
        return np.append(times[1:], (times[-1] // _FINE + 1) * _FINE)

    @cached_property
    def _passages(self) -> list[Ints]:
        """Labels that notes share when the same passage follows them, or leads up to them."""
        line = self.line
        tune = line.pitches + 128 * line.gaps
        shape = np.sign(line.intervals) + 3 * line.gaps
        kinds = ((line.pitches, 3), (line.pitches, 6), (tune, 4), (shape, 4), (line.gaps, 6))
        return [
            _window_labels(values, offsets)
            for values, length in kinds
            for offsets in (np.arange(1, length + 1), -np.arange(length))
        ]

    def _repetition_features(self) -> Floats:
        columns = []
        for ahead, behind in zip(self._passages[::2], self._passages[1::2], strict=True):
            # A repeat starts here if fewer notes share the passage once it begins a note earlier.
            opens, closes = np.bincount(ahead)[ahead], np.bincount(behind)[behind]
            both = np.unique(ahead * len(ahead) + behind, return_inverse=True)[1]
            columns += [
                opens > 1,
                closes > 1,
                opens > np.roll(opens, 1),
                closes > np.roll(closes, -1),
                np.bincount(both)[both] > 1,
                behind == behind[-1],
            ]
        line = self.line
        ahead = np.minimum(np.arange(len(line))[:, None] + np.arange(1, 7), len(line) - 1)
        for values in (line.pitches, line.intervals, np.sign(line.intervals), line.gaps):
            agrees = values[ahead] == values.take(range(6), mode="clip")
            columns += [agrees[:, 0], agrees.mean(axis=1), agrees.cumprod(axis=1).mean(axis=1)]
        return floats(columns).T

    @cached_property
    def local_features(self) -> Floats:
        line, meter = self.line, self.melody.meter
        count = len(line)
        levels, times = self._metrical[0], self._resumptions
        order = np.arange(count)
        shifts = (times / _FINE + 0.5) % 1 - 0.5
        lengths = binned(line.lengths, _LENGTH_EDGES)
        beat_count = len(meter.beats)
        traits = [
            meter.is_free,
            self.melody.meters[0].guessed,
            beat_count == 2,
            beat_count == 3,
            beat_count != meter.count,
            np.log2(count * _FINE / times[-1]) - 2,
            5 * np.mean(line.rests[:-1] > 0) if count > 1 else 0,
        ]
        return table(
            count,
            neighbours(line.lengths, 7, 7),
            neighbours(lengths, 2, 2),
            neighbours(line.rests > 0, 5, 5),
            line.rests / line.gaps,
            neighbours(line.interval_kinds, 3, 2),
            np.minimum(np.abs(line.intervals), 12) / 6,
            neighbours(np.clip(line.pitches - line.pitches.mean(), -12, 12) / 6, 2, 2),
            neighbours(one_hot(scale_degrees(line), 12), 1, 1),
            neighbours(levels, 3, 3),
            neighbours(np.transpose([times % (bars * _FINE) == 0 for bars in _CYCLES]), 1, 1),
            binned(shifts, (-0.3, -0.15, -0.01, 0.01, 0.15, 0.3)),
            one_hot(np.rint(times / _FINE) % 4, 4),
            one_hot(np.rint((times[-1] - times) / _FINE) % 4, 4),
            binned(order + 1, _COUNT_EDGES),
            binned(order[::-1], _COUNT_EDGES),
            self._repetition_features(),
            [[*traits, *levels[0], *levels[-1], *lengths.mean(axis=0)]],
        )

    def context_features(self) -> Floats:
        count, times = len(self.line), self._resumptions
        odds = _log_odds(LOCAL_NETWORK, self.local_features)
        chances = floats(0.5 + 0.5 * np.tanh(odds / 2))
        chances[-1] = 1
        lagged = times[:, None] + _FINE * np.array([-8, -4, -3, -2, -1, 1, 2, 3, 4, 8])
        found = np.minimum(np.searchsorted(times, lagged), count - 1)
        found[times[found] != lagged] = -1
        groups = [*self._passages, *(times % round(bars * _FINE) for bars in _CYCLES)]

        likely = np.flatnonzero(chances > 0.5)
        order = np.arange(count)
        previous = np.append(-1, likely)[np.searchsorted(likely, order)]
        following = likely.take(np.searchsorted(likely, order, side="right"), mode="clip")
        since = (times - looked_up(times, previous)) / _FINE
        return table(
            count,
            self.local_features,
            np.clip(odds, -8, 8) / 4,
            2 * neighbours(chances, 10, 10),
            2 * np.where(lagged == 0, 1, looked_up(chances, found)),
            *(_mean_of_others(chances, labels) for labels in groups),
            binned(order - previous, _COUNT_EDGES),
            binned(following - order, _COUNT_EDGES),
            binned(since, _BAR_EDGES),
            binned((times[following] - times) / _FINE, _BAR_EDGES),
            np.log2(8 * chances.mean()),
        )

    def log_odds(self) -> Floats:
        return _log_odds(CONTEXT_NETWORK, self.context_features())


def _log_odds(network: str, features: Floats) -> Floats:
    scores = shipped_network(network)(features)
    return scores[:, 1] - scores[:, 0]


def _window_labels(values: Ints, offsets: Ints) -> Ints:
    """A label for each note, shared by those with the same values at these offsets."""
    places = np.arange(len(values))[:, None] + offsets
    inside = (places >= 0) & (places < len(values))
    windows = np.where(inside, values.take(places, mode="clip"), -1)
    # Wrapping is harmless in a hash.
    return np.unique(windows @ 1_000_003 ** np.arange(len(offsets)), return_inverse=True)[1]


def _mean_of_others(chances: Floats, labels: Ints) -> Floats:
    """What was said of the other notes with the same label: -1 to 1, or 0 if there are none."""
    others = np.bincount(labels)[labels] - 1
    total = np.bincount(labels, chances)[labels] - chances
    return floats((2 * total - others) / (others + 0.3))
