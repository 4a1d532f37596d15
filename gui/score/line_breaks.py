"""Chooses where lines break: evenly filled, and with the phrases where it can.

Widths are estimates, in staff spaces, a little above what verovio needs; it then justifies each
line. As in a song book, a line may end in mid-bar so that an upbeat stays with its phrase.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache, lru_cache
from itertools import accumulate, groupby, pairwise
from math import ceil, inf
from typing import NamedTuple

from PySide6.QtGui import QFont, QFontMetricsF

from ...core.music.form import Form, Sign, SignKind
from ...core.music.meter import Meter
from ...core.notation.bars import Notation
from ...core.notation.beams import Beam
from ...core.notation.systems import System, systems
from ...core.notation.written import Bar, WrittenNote
from .setup import TEXT_FONT, prepare_engraving

LYRIC_SIZE = 1.85
_QUARTER_NOTE = 3.9
_SPACING_EXPONENT = 0.6  # verovio's default
_HEAD, _ACCIDENTAL, _DOT, _FLAG, _GRACE = 1.8, 1.3, 0.7, 0.6, 1.9
_CLEF, _SIGNATURE, _BARLINE, _SIGN = 4.2, 3.2, 1.3, 1.5
_WORD_GAP, _HYPHEN = 0.8, 1.5

_SPARE_LINES = 2

# Costs, on the scale of a line's relative distance from the ideal width, squared.
_LINE = 0.2
_AT_PHRASE_IN_BAR = 0.02
_AGAINST_PHRASE = 0.16
_OFF_FOUR_BARS = 0.04
_THROUGH_TIE = 0.05
_IN_BAR = 0.4
_OVERFLOW = 5.0


class _Slot(NamedTuple):
    """A written note, and the cost of ending a line after it."""

    bar: Bar
    note: WrittenNote
    width: float
    cost: float


def broken_into_lines(notation: Notation, bars: range, width: float) -> list[System]:
    slots = list(_slots(notation, [notation.bar(index) for index in bars], width))
    signature = _CLEF + abs(slots[0].note.key.signature)
    total = sum(slot.width for slot in slots)
    fewest = ceil(total / (width - signature))
    _, edges = min(
        _cheapest_breaks(slots, width, ideal=signature + total / lines)
        for lines in range(fewest, fewest + _SPARE_LINES + 1)
    )
    lines = [_as_bars(slots[start:stop]) for start, stop in pairwise(edges)]
    return list(systems(notation, bars, lines))


def _cheapest_breaks(slots: Sequence[_Slot], width: float, ideal: float) -> tuple[float, list[int]]:
    """The cost and the edges of the lines that come nearest to an ideal width."""
    best, starts = [0.0] + [inf] * len(slots), [0] * (len(slots) + 1)
    lefts = list(accumulate((slot.width for slot in slots), initial=0.0))
    stops = [stop for stop, slot in enumerate(slots, 1) if slot.cost < inf]
    for passed, start in enumerate([0, *stops[:-1]]):
        origin = lefts[start] - _CLEF - abs(slots[start].note.key.signature)
        for stop in stops[passed:]:
            used = lefts[stop] - origin
            cost = best[start] + _LINE + slots[stop - 1].cost + (used / ideal - 1) ** 2
            cost += _OVERFLOW * used / width * (used > width)
            if cost < best[stop]:
                best[stop], starts[stop] = cost, start
            if used > width:
                break
    edges = [len(slots)]
    while edges[-1]:
        edges.append(starts[edges[-1]])
    return best[-1], edges[::-1]


def _as_bars(slots: Sequence[_Slot]) -> list[Bar]:
    bars = []
    # verovio moves a change of key to the start of its bar, so such a bar is cut too.
    for _, grouped in groupby(slots, key=lambda slot: (id(slot.bar), slot.note.key)):
        members = list(grouped)
        bar, notes = members[0].bar, tuple(slot.note for slot in members)
        piece = bar if notes[0] is bar.notes[0] else replace(bar, notes=notes, opening_signs=())
        if notes[-1] is not bar.notes[-1]:
            piece = replace(piece, notes=notes, runs_on=True, is_last=False, closing_signs=())
        bars.append(piece)
    return bars


def _slots(notation: Notation, bars: Sequence[Bar], line_width: float) -> Iterator[_Slot]:
    melody = notation.melody
    has_phrases = any(melody.events[note.place].ends_phrase for bar in bars for note in bar.notes)
    phrases_given = has_phrases and not melody.phrases_guessed
    strains = _strain_starts(melody.form) | _written_strain_starts(notation.signs)
    meter: Meter | None = None
    key, between_phrases = bars[0].notes[0].key, False
    for bar in bars:
        widths = [_width(note) for note in bar.notes]
        widths[0] += _BARLINE + _SIGNATURE * (bar.meter != meter) + _SIGN * bool(bar.opening_signs)
        widths[-1] += _SIGN * bool(bar.closing_signs)
        meter = bar.meter
        is_long = meter.is_free or sum(widths) > line_width / 2
        for note, following, width in zip(bar.notes, (*bar.notes[1:], None), widths, strict=True):
            if note.key != key:
                width += 1 + abs(key.signature) + abs(note.key.signature)
                key = note.key
            if note.pitch:
                between_phrases = melody.events[note.place].ends_phrase and not note.tied_on
            between_phrases |= bool(strains) and note.onset + note.figure.duration in strains
            if following is None:
                cost = _barline_cost(bar, phrases_given) if not between_phrases else 0.0
            elif _is_joined_to_next(note):
                cost = inf
            elif (
                between_phrases
                and following.pitch
                and (phrases_given or is_long or following.onset in strains)
            ):
                cost = _AT_PHRASE_IN_BAR
            else:
                cost = _IN_BAR if is_long else inf
            yield _Slot(bar, note, width, cost + _THROUGH_TIE * note.tied_on)


def _strain_starts(form: Form) -> set[Fraction]:
    """When each pass through a repeat starts, and the music after the last."""
    kinds = (SignKind.START_REPEAT, SignKind.END_REPEAT)
    repeats = sorted(sign.time for sign in form.signs if sign.kind in kinds)
    starts = {leg.sung_start for leg in form.legs}
    for leg in form.legs:
        first, stop = (bisect_left(repeats, time) for time in (leg.written_start, leg.written_end))
        starts.update(leg.sung_start + time - leg.written_start for time in repeats[first:stop])
    return starts


def _written_strain_starts(signs: Sequence[Sign]) -> set[Fraction]:
    """The same in folded music, where a second ending belongs with the first."""
    kinds = (SignKind.START_REPEAT, SignKind.END_REPEAT, SignKind.END_ENDING)
    endings = {sign.time for sign in signs if sign.kind is SignKind.START_ENDING}
    return {sign.time for sign in signs if sign.kind in kinds} - endings


def _is_joined_to_next(note: WrittenNote) -> bool:
    if note.figure.tuplet:
        return not note.figure.tuplet.stops
    return bool(note.beams) and note.beams[0] is not Beam.END


def _barline_cost(bar: Bar, phrases_given: bool) -> float:
    if bar.is_last:
        return 0.0
    if bar.is_partial and bar.opening_signs:  # an upbeat, which belongs with its strain
        return _IN_BAR
    irregularity = (bar.number % 2 != 0) + (bar.number % 4 != 0)
    return _AGAINST_PHRASE if phrases_given else _OFF_FOUR_BARS * irregularity


def _width(note: WrittenNote) -> float:
    value = note.figure.value
    by_duration = _QUARTER_NOTE * float(note.figure.apparent_duration) ** _SPACING_EXPONENT
    by_symbol = _HEAD + _DOT * value.dots + _FLAG * (value.flags > 0 and not note.beams)
    by_words = (
        _text_width(lyric.syllable.text) + (_HYPHEN if lyric.syllable.hyphen else _WORD_GAP)
        for lyric in note.lyrics
        if lyric.syllable
    )
    graces = _GRACE * len(note.grace_accidentals) + _ACCIDENTAL * sum(note.grace_accidentals)
    before = graces + _ACCIDENTAL * note.shows_accidental
    return before + max(float(by_duration), by_symbol, *by_words)


@lru_cache(maxsize=4096)
def _text_width(text: str) -> float:
    return _metrics().horizontalAdvance(text) * LYRIC_SIZE / 100


@cache
def _metrics() -> QFontMetricsF:
    prepare_engraving()
    font = QFont(TEXT_FONT)
    font.setPixelSize(100)
    return QFontMetricsF(font)
