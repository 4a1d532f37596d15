"""A melody's metres and upbeat, from the bars that its file writes or else by guessing."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from ..messages import Message, message
from .edits import delayed
from .guessing.meter import doubt_about_bars, guess_meter
from .limits import check_length
from .melody import Melody
from .meter import FREE_METER, Meter
from .piece import Bar, Piece
from .timeline import Change, constant

_FEWEST_BARS_TO_MEASURE = 3
_FEWEST_TO_MOVE = 16  # notes
_LONGEST_BAR = 12  # quarter notes
_FEWEST_HELD_BARLINES, _FEWEST_HELD_SHARE = 2, 0.08
_OTHER_METER = 0.05  # of the barlines: how many more must be clean than with a shift alone
_DOUBT, _CLEAR_DOUBT = 3.0, 5.0  # log odds, where barlines also cut notes
_GRAVE_DOUBT, _FEWEST_TO_DOUBT = 7.0, 24  # log odds and notes, where they cut none


def barred(
    melody: Melody, bars: Sequence[Bar], piece: Piece, as_written: bool | None
) -> tuple[Melody, list[Message]]:
    """Put a melody that starts at 0 into its sung bars, moving it later where it has an upbeat."""
    is_performance = piece.is_performance
    stated = next((bar.meter for bar in bars if bar.meter), None)
    if stated is None and len(bars) == 1 and melody.end > _LONGEST_BAR and not is_performance:
        return replace(melody, meters=constant(FREE_METER, guessed=True)), [_guess(FREE_METER)]
    if stated is None and len(bars) < (_FEWEST_BARS_TO_MEASURE if is_performance else 2):
        melody = _without_opening_rest(melody) if is_performance else melody
        melody = _in_meter(melody, *_likely_barring(melody))
        return melody, [_guess(melody.meter)]
    opening = stated or _measured_meter(melody, bars)
    meters, odd_bars = _meters(bars, opening)
    melody = replace(melody, meters=tuple(replace(m, guessed=stated is None) for m in meters))
    if len(bars) > 1 and bars[0].length < opening.bar_length:
        melody = delayed(melody, opening.bar_length - bars[0].length)
    warnings = [] if stated else [_guess(opening)]
    if not is_performance:
        return melody, warnings + ([message("uneven-bars", count=odd_bars)] if odd_bars else [])
    if melody.onsets[0] < opening.bar_length:
        melody = _without_opening_rest(melody)
    if piece.has_exact_bars or stated is None or len(melody.meters) > 1:
        return melody, warnings
    if melody.onsets[0] > 0 and len(piece.pitched_parts) > 1:
        return melody, warnings  # the others keep the bars that it syncopates against
    return _tried_against_notes(melody, as_written)


def _likely_barring(melody: Melody) -> tuple[Meter, Fraction]:
    """A few notes are moved from where the file has them only on clear evidence."""
    meter, place = guess_meter(melody)
    first = melody.onsets[0]
    if place == first % meter.bar_length or len(melody.notes) >= _FEWEST_TO_MOVE:
        return meter, place
    is_clear = len(set(melody.durations)) > 1 and doubt_about_bars(melody) > _CLEAR_DOUBT
    return (meter, place) if is_clear else (Meter(), first % Meter().bar_length)


def _guess(meter: Meter) -> Message:
    return message("meter-free") if meter.is_free else message("meter-guessed", meter=str(meter))


def _meters(bars: Sequence[Bar], meter: Meter) -> tuple[list[Change[Meter]], int]:
    """The changes of metre, and how many bars don't fit theirs."""
    changes: list[Change[Meter]] = []
    odd_bars, index, bar_count = 0, 0, Fraction(0)
    restate = True
    while index < len(bars):
        bar = bars[index]
        meter = shown = bar.meter or meter
        count = _bars_that_add_up(bars, index, meter) if index else 1
        length = sum(joined.length for joined in bars[index : index + count])
        is_inner = index > 0 and index + count < len(bars)
        is_upbeat = index == 0 and length < meter.bar_length
        fits = meter.is_free or is_upbeat or length % meter.bar_length == 0
        if not fits and is_inner and length > meter.bar_length:
            shown = _meter_of_length(bar.length, meter.unit) or meter
        if restate or shown != changes[-1].value:
            changes.append(Change(bar.start, shown))
        restate = meter.is_free or not (fits or shown != meter)
        index += count
        odd_bars += not fits and index < len(bars)
        bar_count += 1 if meter.is_free else length / meter.bar_length
    check_length(bars=bar_count)
    return changes, odd_bars


def _bars_that_add_up(bars: Sequence[Bar], first: int, meter: Meter) -> int:
    """Several where a repeat sign or a line's end cuts one bar in pieces; otherwise 1."""
    total, index = bars[first].length, first + 1
    while total < meter.bar_length and index < len(bars) and bars[index].meter in (meter, None):
        total += bars[index].length
        index += 1
    return index - first if total == meter.bar_length else 1


def _meter_of_length(length: Fraction, longest_unit: int) -> Meter | None:
    for unit in (longest_unit, 2 * longest_unit, 4 * longest_unit):
        count = length * unit / 4
        if count.denominator == 1 and count <= 32 and unit <= 32:
            return Meter(int(count), unit)
    return None


def _measured_meter(melody: Melody, bars: Sequence[Bar]) -> Meter:
    """The metre of a file that has barlines but no time signature."""
    inner = bars[1:-1] or [max(bars, key=lambda bar: bar.length)]
    length, count = Counter(bar.length for bar in inner).most_common(1)[0]
    if 2 * count <= len(inner):
        return FREE_METER
    guessed, _ = guess_meter(melody)
    return guessed if guessed.bar_length == length else _meter_of_length(length, 4) or FREE_METER


def _tried_against_notes(melody: Melody, as_written: bool | None) -> tuple[Melody, list[Message]]:
    """Programs put an upbeat on the first beat, or write 4/4 where nobody chose a metre."""
    held, written = _held_barlines(melody), melody.meter
    are_held = held >= max(_FEWEST_HELD_BARLINES, _FEWEST_HELD_SHARE * len(melody.barlines))
    is_default = written == Meter() and len(melody.notes) >= _FEWEST_TO_DOUBT
    doubt = doubt_about_bars(melody) if are_held or is_default else 0
    if not (are_held or doubt > _GRAVE_DOUBT):
        return melody, []
    shifted = _in_meter(melody, *guess_meter(melody, meter=written))
    rival = _in_meter(melody, *guess_meter(melody))
    is_alike = written != Meter() or rival.meter.count in (2, 4)
    if is_alike and _held_share(shifted) <= _held_share(rival) + _OTHER_METER:
        rival = shifted
    is_upbeat = rival.meter == written
    gain = _held_share(melody) / max(_held_share(rival), 1e-3)
    is_plain = held >= 2 * _FEWEST_HELD_BARLINES and _held_share(melody) >= 1 / 4 and gain >= 8
    is_careless = melody.onsets[0] == 0 if is_upbeat else written == Meter()
    is_clear = is_careless and are_held and (is_plain or (doubt > _CLEAR_DOUBT and gain >= 4))
    if not (is_clear or doubt > _GRAVE_DOUBT or (doubt > _DOUBT and gain >= 2)):
        return melody, []
    names = {"written": str(written), "guess": str(rival.meter)}
    if as_written is False or (is_clear and as_written is None):
        fixed = message("upbeat-guessed") if is_upbeat else message("signature-replaced", **names)
        return rival, [fixed]
    return melody, [
        message("barlines-doubted") if is_upbeat else message("signature-doubted", **names)
    ]


def _held_share(melody: Melody) -> float:
    return _held_barlines(melody) / len(melody.barlines)


def _held_barlines(melody: Melody) -> int:
    bar = melody.meter.bar_length
    timed = zip(melody.onsets, melody.durations, strict=True)
    return sum(onset % bar + duration > bar for onset, duration in timed) if bar else 0


def _in_meter(melody: Melody, meter: Meter, first_note_place: Fraction) -> Melody:
    start = first_note_place - (melody.onsets[0] - melody.start)
    start = Fraction(0) if meter.is_free else start % meter.bar_length
    return replace(delayed(melody, start - melody.start), meters=constant(meter, guessed=True))


def _without_opening_rest(melody: Melody) -> Melody:
    events = melody.events[melody.note_places[0] :]
    if len(events) == len(melody.events):
        return melody
    renumbered = tuple(replace(event, id=number) for number, event in enumerate(events))
    return replace(melody, events=renumbered, start=melody.onsets[0])
