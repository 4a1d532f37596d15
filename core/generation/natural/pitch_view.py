"""What the pitch network is told. All of it is relative to the key, so it serves any register.

Without a plan, a palette or a character, nothing here depends on later pitches.
"""

import numpy as np

from ...analysis.viewpoints import LARGEST_STEP, Ints
from ..plan import UNKNOWN, Plan
from .character import Character
from .echoes import SPAN, best_echo, lags, likeness_of, pick
from .encoding import Encoded, Feature, clipped, encode, octaves
from .pitch_setting import form_features, models_ahead, place_features, seam_table, traits
from .places import Places, near

_FAR = 13  # semitones; it also stands for an unknown note
_USES = np.array([0, 1, 2, 3, 3, 4, 4, 4, 4, 5])  # counts, in coarser steps
_NO_CHARACTER = Character(-1, -1, -1, -1, 0, UNKNOWN)
_LOOKAHEAD = 12  # notes


class PitchView:
    def __init__(
        self,
        places: Places,
        plan: Plan | None = None,
        palette: Ints | None = None,
        character: Character | None = None,
    ) -> None:
        """`palette` holds the pitches that the line is meant to use, from the lowest."""
        size = places.size
        self._slots = slots = plan.free if plan else np.arange(size)
        self._palette, self._character = palette, character or _NO_CHARACTER
        self._tonic = places.tonic[slots]
        earlier = slots[:, None] - lags(size)
        self._earlier = np.where(earlier >= 0, earlier, size)
        self._likeness = likeness_of(slots, size, traits(places))
        self._parallel = self._likeness.argmax(axis=1)
        self._parallel_strength = _strength(self._likeness.max(axis=1), 2.5, 0.8)

        settled = plan.settled_by if plan else np.arange(size)
        last_copy: Ints = slots
        if plan:
            last_copy = np.array([plan.copies[each][-1] for each in slots.tolist()], np.int64)
        self._shift = plan.shift[last_copy] if plan else np.zeros(size, int)
        self._ends_tune = last_copy == size - 1

        def known(others: Ints) -> Ints:
            return np.where(near(settled, others, size) < slots, others, size)

        ahead = near(settled, slots[:, None] + np.arange(1, _LOOKAHEAD + 1), size) < slots[:, None]
        self._gap = np.where(ahead.any(axis=1), ahead.argmax(axis=1) + 1, 0)
        phrase_start = slots - places.into_phrase[slots]
        earlier_start = phrase_start - 1 - near(places.into_phrase, phrase_start - 1, 0)
        downbeats = np.maximum.accumulate(np.where(places.level == 0, np.arange(size), -1))
        self._seams = seam_table(places, plan, slots)
        # The kinds of place in which each interval is weighed apart.
        lengths = octaves(places.duration / np.median(places.duration), 1)
        self._haste = 1 + clipped(near(lengths, slots - 1, 0), 1) + 3 * (lengths[slots] < 0)
        self._role = np.select(
            [
                places.to_phrase_end == 0,
                places.into_phrase == 0,
                places.level < 2,
                places.level > 2,
            ],
            [1, 2, 3, 4],
        )[slots]
        self._urgency = np.searchsorted([4, 9, 18], len(slots) - np.arange(len(slots)))
        # Slots whose pitches matter, in the order that `at` names them.
        landmarks = [
            slots + self._gap,
            np.where(self._gap, slots + self._gap + 1, size),
            *self._seams[0],
            phrase_start,
            phrase_start - 1,
            earlier_start - 1,
            near(downbeats, slots - 1, -1),
            0 * slots,
            *models_ahead(plan, slots, size),
        ]
        self._landmarks = np.array([known(each) for each in landmarks])
        self.fixed = encode(
            slots.shape,
            [
                *place_features(places, slots),
                *form_features(places, plan, slots, last_copy),
                *((kind, 0, 5) for kind in self._seams[3]),
                (self._gap, 0, _LOOKAHEAD),
                (self._shift, -8, 8),
                (self._parallel_strength, 0, 3),
                *self._character_features(),
            ],
        )

    def _character_features(self) -> list[Feature]:
        repeats, leaps, wide_leaps, turns, longest_run, final = self._character
        return [
            (round(20 * repeats), -1, 10),
            (round(20 * leaps), -1, 12),
            (round(30 * wide_leaps), -1, 8),
            (round(12 * turns), -1, 10),
            (longest_run, 0, 7),
            (self._degree(np.full(self._tonic.shape, final), self._tonic), 0, 12),
            (0 if self._palette is None else len(self._palette), 0, 14),
        ]

    def at(self, lines: Ints, rows: slice, candidates: Ints) -> tuple[Encoded, Encoded]:
        tonic, gap, shift = self._tonic[rows], self._gap[rows], self._shift[rows]
        depth = self._slots[rows].max(initial=0) + 1  # nothing lies further back
        past = lines.take(self._earlier[rows, : depth + SPAN + 1], axis=1)
        likeness = self._likeness[rows, :depth]
        marks = lines.take(self._landmarks[:, rows], axis=1).transpose(1, 0, 2)
        coming, after_coming, *seams, opening, cadence, old_cadence = marks[:7]
        downbeat, first = marks[7:9]
        contours = np.sign(marks[10::2] - marks[9::2]) + 3 * (marks[9::2] < 0)
        last, is_sung = past[..., 0], past >= 0
        steps = past[..., :-1] - past[..., 1:]
        sizes = np.abs(steps)
        degrees = self._degree(past[..., :8], tonic[:, None])
        top, bottom = past.max(axis=-1), np.where(is_sung, past, -UNKNOWN).min(axis=-1)
        heard = np.maximum(1, is_sung.sum(axis=-1) - 1)
        repeats = ((sizes == 0) & is_sung[..., 1:]).sum(axis=-1)
        leaps = ((sizes > LARGEST_STEP) & is_sung[..., 1:]).sum(axis=-1)

        place, score = best_echo(past, likeness)
        echo, echo_strength = pick(past, place), _strength(score, 6, 1.6)
        place, score = best_echo((steps * 7 + 6) // 12, likeness)
        sequel, sequel_strength = last + pick(steps, place), _strength(score, 6, 1.6)
        parallel = pick(past, self._parallel[rows])

        uses = (past[..., None, :] == candidates[..., None]).sum(axis=-1, dtype=np.int8)
        if self._palette is None:
            low, high, is_in_palette = UNKNOWN, -UNKNOWN, np.False_
            unused = at_high = at_low = np.array(-1)
        else:
            low, high = self._palette[0], self._palette[-1]
            is_in_palette = (candidates[..., None] == self._palette).any(axis=-1)
            unused = ((uses == 0) & is_in_palette).sum(axis=-1)
            at_high, at_low = (past == high).sum(axis=-1), (past == low).sum(axis=-1)
        has_character = self._character is not _NO_CHARACTER
        context: list[Feature] = [
            *((degrees[..., back], 0, 12) for back in range(8)),
            *((steps[..., back], -_FAR, _FAR) for back in range(6)),
            (degrees[..., 0] * 11 + clipped(steps[..., 0], 5), -5, 137),
            *((self._degree(each, tonic), 0, 12) for each in (coming, cadence, old_cadence, first)),
            *((each - last, -_FAR, _FAR) for each in (coming, opening, echo, sequel, parallel)),
            (after_coming - coming, -5, 5),
            *((each, -1, 4) for each in contours),
            (top - last, 0, 17),
            (last - bottom, 0, 17),
            (high - last, -1, 20),
            (last - low, -1, 20),
            (unused, -1, 7),
            (at_high, -1, 6),
            (at_low, -1, 6),
            (echo_strength, 0, 3),
            (sequel_strength, 0, 3),
            (12 * repeats // heard, 0, 7),
            (12 * leaps // heard, 0, 8),
            (has_character * np.rint(repeats - heard * self._character.repeats), -6, 6),
            (has_character * np.rint(leaps - heard * self._character.leaps), -6, 6),
        ]

        def above(other: Ints) -> Ints:
            return candidates - other[..., None]

        def versus(other: Ints, strength: Ints) -> Feature:
            return clipped(above(other), 3) + 7 * strength[..., None], -3, 24

        reach = np.minimum(gap, 3)[:, None]
        is_final = (candidates + shift[:, None] - self._character.final) % 12 == 0
        choices: list[Feature] = [
            ((candidates - tonic[:, None]) % 12, 0, 11),
            (above(last), -_FAR - 4, _FAR + 4),
            (above(past[..., 1]), -_FAR, _FAR),
            (above(past[..., 2]), -5, 5),
            (np.where(reach, clipped(above(coming), _FAR) + 27 * reach, 0), _FAR, 3 * 27 + _FAR),
            *(
                (
                    clipped(way[:, None] * above(other - moved), 9) + 19 * kind[:, None],
                    -9,
                    19 * 5 + 9,
                )
                for other, (_, moved, way, kind) in zip(
                    seams, self._seams[..., rows].swapaxes(0, 1), strict=True
                )
            ),
            (clipped(above(last), 6) + 13 * self._haste[rows, None], -6, 13 * 5 + 6),
            (clipped(above(last), 6) + 13 * self._role[rows, None], -6, 13 * 4 + 6),
            (((uses == 0) & is_in_palette) * (1 + self._urgency[rows, None]), 0, 4),
            (above(downbeat), -8, 8),
            (above(cadence), -3, 3),
            (above(top), -5, 5),
            (above(bottom), -5, 5),
            (high - candidates, 0, 8),
            (candidates - low, 0, 8),
            (_USES.take(uses, mode="clip") + 6 * is_in_palette, 0, 11),
            versus(echo, echo_strength),
            versus(sequel, sequel_strength),
            versus(parallel, self._parallel_strength[rows]),
            (has_character * (1 + is_final + 2 * self._ends_tune[rows, None]), 0, 4),
        ]
        return encode(last.shape, context, self.fixed.size), encode(uses.shape, choices)

    @staticmethod
    def _degree(pitches: Ints, tonic: Ints) -> Ints:
        return np.where(pitches >= 0, (pitches - tonic) % 12, 12)


def _strength(scores: np.ndarray, least: float, step: float) -> Ints:
    strength: Ints = np.minimum(np.maximum((scores - least) // step + 1, 0), 3).astype(np.int64)
    return strength
