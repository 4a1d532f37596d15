"""What fermatas, slurs, words and repeat signs say of phrase ends.

The training songs have none of these, so the weights are set by rule. They are log odds.
"""

from bisect import bisect_left

import numpy as np

from ..form import SignKind
from ..melody import Melody
from ..note import Syllable
from .line import Ints, floats
from .network import Floats

_CERTAIN = 100.0
_FERMATA = 12.0
_UNDER_SLUR = -2.0
_INSIDE_WORD = -20.0
_SECTION_END = 12.0
_PUNCTUATION = {
    mark: odds for marks, odds in ((".。", 12), ("!?;:…！？；", 7), (",，、", 4)) for mark in marks
}
_CLOSERS = "\"'’”»«“)] "
_SECTION_SIGNS = (SignKind.START_REPEAT, SignKind.END_REPEAT, SignKind.FINE)


def first_passes(melody: Melody) -> Ints:
    """For each note, the index at which its written note is first sung."""
    if not melody.form.legs:
        return np.arange(len(melody.notes))
    firsts = list(range(len(melody.notes)))
    seen: dict[object, int] = {}
    for leg in melody.form.legs:
        start, stop = (bisect_left(melody.onsets, time) for time in (leg.sung_start, leg.sung_end))
        for index in range(start, stop):
            written = melody.onsets[index] - leg.sung_start + leg.written_start
            firsts[index] = seen.setdefault(written, index)
    return np.array(firsts)


def with_marks(odds: Floats, melody: Melody, firsts: Ints) -> Floats:
    """The log odds of a phrase end after each note, with the marks, and alike on every pass."""
    odds = odds + _word_odds(melody) + _fermata_and_slur_odds(melody)
    written = floats(np.bincount(firsts, odds) / np.maximum(np.bincount(firsts), 1))
    written[firsts[-1]] = _CERTAIN
    for start, stop in sorted(_section_ends(melody)):
        notes = firsts[start:stop]
        written[notes[written[notes].argmax()]] += _SECTION_END
    return written[firsts]


def _fermata_and_slur_odds(melody: Melody) -> Floats:
    held = np.array([note.marks.fermata for note in melody.notes])
    # Fermatas in a row draw out one cadence.
    odds = floats(_FERMATA * (held & ~np.append(held[1:], False)))
    slur_start = None
    for index, note in enumerate(melody.notes):
        if note.marks.ends_slur and slur_start is not None:
            odds[slur_start:index] += _UNDER_SLUR
            slur_start = None
        if note.marks.starts_slur:
            slur_start = index
    return odds


def _word_odds(melody: Melody) -> Floats:
    odds = np.zeros(len(melody.notes), np.float32)
    sung = [(index, note.syllable) for index, note in enumerate(melody.notes) if note.syllable]
    stops = [*(index for index, _ in sung[1:]), len(odds)]
    for (start, syllable), stop in zip(sung, stops, strict=False):
        # Bare notes are a melisma up to a rest. After the last word they may be an unsung tune.
        last = next((i for i in range(start, stop) if melody.rests_after[i]), stop - 1)
        if stop == len(odds) and not syllable.extender:
            last = start
        odds[start:last] = _INSIDE_WORD
        odds[last] = _odds_after(syllable)
    return odds


def _odds_after(syllable: Syllable) -> float:
    if syllable.hyphen:
        return _INSIDE_WORD
    return _PUNCTUATION.get(syllable.text.rstrip(_CLOSERS)[-1:], 0)


def _section_ends(melody: Melody) -> set[tuple[int, int]]:
    """The notes among which each section ends: the next one's upbeat may come before the sign."""
    if not melody.form.legs:
        return set()
    meter, place = melody.place_in_bar(melody.onsets[0])
    upbeat = meter.bar_length - place if place and not meter.is_free else 0
    signs = [sign.time for sign in melody.form.signs if sign.kind in _SECTION_SIGNS]
    times = {
        leg.sung_start + time - leg.written_start
        for leg in melody.form.legs
        for time in signs
        if leg.written_start <= time <= leg.written_end
    }
    spans = set()
    for time in times:
        reach = upbeat if melody.place_in_bar(time)[1] == 0 else 0
        start, stop = bisect_left(melody.onsets, time - reach), bisect_left(melody.onsets, time)
        if start > 0 and stop < len(melody.notes):
            spans.add((start - 1, stop))
    return spans
