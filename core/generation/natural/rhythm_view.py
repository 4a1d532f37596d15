"""What the rhythm network is told: the bar, the phrase, the time left, and the figures so far."""

import numpy as np

from ...analysis.viewpoints import Ints
from ..plan import Plan
from .echoes import SPAN, best_echo, lags, likeness_of, pick
from .encoding import Encoded, Feature, clipped, encode, octaves
from .places import OTHER_METER, QUARTER, Places, near

_STEPS = 5  # to a doubling, which tells dotted and triplet values from plain ones
_LONGEST = 5 * _STEPS // 2


class RhythmView:
    def __init__(self, places: Places, plan: Plan, pitches: Ints) -> None:
        """`places` has the rhythm being varied, and only its overall character is passed on."""
        constraints, size = plan.solver.constraints, places.size
        self._places, self._slots = places, plan.free
        slots, self._per_quarter = plan.free, constraints.ticks_per_quarter
        bounds = np.array([(each.start, each.stop, each.total) for each in constraints.stretches])
        start, stop, total = np.repeat(bounds, bounds[:, 1] - bounds[:, 0], axis=0)[slots].T
        self._total, self._notes_left = self._time(total), stop - slots
        self._opening = places.position[start]
        earlier = slots[:, None] - lags(size)
        self._earlier = np.where(earlier >= 0, earlier, size)
        self._in_stretch = earlier >= start[:, None]
        self._rests = near(places.rest_after, earlier, 0)
        steps = np.diff(pitches, prepend=pitches[0])
        traits = [
            (places.into_phrase, 0, 1.0),
            (places.to_phrase_end, 0, 1.0),
            *((pitches, offset, 0.4) for offset in (-1, 0, 1, 2)),
        ]
        self._likeness = likeness_of(slots, size, traits)

        durations = self._time(plan.values)
        shares = (places.duration[:, None] == durations).mean(axis=0)
        # A duration that the user added counts as an ordinary one.
        self._shares = octaves(np.where(shares > 0, shares, 0.1), 2)
        room = places.room[places.grid + places.position]
        syncopated = (places.duration > room) & (places.level >= 2)
        held_over = places.position + places.duration > places.bar
        self.fixed = encode(
            slots.shape,
            [
                (places.meter[slots], 0, OTHER_METER),
                (self._notes_left, 1, 12),
                (places.into_phrase[slots], 0, 10),
                (places.to_phrase_end[slots], 0, 10),
                (places.to_phrase_end[stop - 1], 0, 4),
                (places.phrases_left[slots], 0, 3),
                (places.phrase[slots], 0, 3),
                (places.rest_after[stop - 1], 0, 1),
                (near(places.level, stop, 6), 0, 6),
                ([len(plan.copies[slot]) for slot in slots], 1, 4),
                *((near(steps, slots + offset, 0), -5, 5) for offset in (0, 1, 2)),
                ((pitches - places.tonic)[slots] % 12, 0, 11),
                (octaves(np.median(places.duration) / places.beat[slots], 2), -5, 3),
                (round(12 * float(np.mean(np.diff(places.duration, prepend=0) != 0))), 0, 12),
                (np.ceil(40 * syncopated.mean()), 0, 4),
                (np.ceil(40 * held_over.mean()), 0, 3),
            ],
        )

    def _time(self, ticks: Ints) -> Ints:
        return np.maximum(ticks * QUARTER // self._per_quarter, 0)

    def at(self, lines: Ints, rows: slice, candidates: Ints) -> tuple[Encoded, Encoded]:
        places, slots = self._places, self._slots[rows]
        bar, beat, grid = places.bar[slots], places.beat[slots], places.grid[slots]
        ticks = lines.take(self._earlier[rows], axis=1)
        past, durations = self._time(ticks), self._time(candidates)
        elapsed = self._time((ticks * self._in_stretch[rows]).sum(axis=-1))
        position = (self._opening[rows] + elapsed) % bar
        time_left, notes_left = self._total[rows] - elapsed, self._notes_left[rows]
        level = places.levels[grid + position]
        is_same_place = (np.cumsum(past + self._rests[rows], axis=-1) % bar[:, None] == 0) & (
            past > 0
        )
        likeness = self._likeness[rows] + np.float32(3) * is_same_place[..., : -SPAN - 1]
        place, score = best_echo(past, likeness)
        echo, strength = pick(past, place), np.minimum(np.maximum((score - 5) // 2, 0), 4)
        lengths = octaves(past[..., :5] / beat[:, None], _STEPS)
        place_in_bar = 24 * position // bar
        context: list[Feature] = [
            *((lengths[..., back], -_LONGEST - 3, _LONGEST) for back in range(5)),
            (24 * places.meter[slots] + place_in_bar, 0, 24 * OTHER_METER + 23),
            (level, 0, 5),
            (12 * (position % beat) // beat, 0, 11),
            (2 * (bar - position) // beat, 0, 8),
            (2 * time_left // beat, 0, 24),
            (octaves(time_left / notes_left / beat, 6), -14, 10),
            (octaves(echo / beat, _STEPS), -_LONGEST - 3, _LONGEST),
            (strength, 0, 4),
        ]

        is_equal = past[..., None, :] == durations[..., None]
        end = position[..., None] + durations
        bar, beat, left_after = bar[:, None], beat[:, None], time_left[..., None] - durations
        overrun = np.sign(durations - places.room[grid + position][..., None])
        choices: list[Feature] = [
            (octaves(durations / beat, _STEPS), -_LONGEST - 3, _LONGEST),
            (octaves(durations / np.maximum(past[..., :1], 1), _STEPS), -_LONGEST, _LONGEST),
            (places.levels[grid[:, None] + end % bar], 0, 5),
            (3 * level[..., None] + overrun, -1, 16),
            (np.sign(end - bar), -1, 1),
            (octaves(left_after / np.maximum(notes_left - 1, 1)[:, None] / beat, 6), -16, 12),
            (np.where(notes_left[:, None] == 2, octaves(left_after / beat, _STEPS), -99), -15, 12),
            (clipped(durations - echo[..., None], 1) + 3 * strength[..., None], -1, 13),
            (is_equal.sum(axis=-1), 0, 5),
            ((is_equal & is_same_place[..., None, :]).sum(axis=-1), 0, 5),
            (self._shares, -13, 0),
        ]
        return encode(position.shape, context, self.fixed.size), encode(end.shape, choices)
