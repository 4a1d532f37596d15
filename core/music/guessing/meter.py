"""The metre of a melody, and where its barlines fall."""

from dataclasses import replace
from fractions import Fraction
from math import inf

from ..melody import Melody
from ..meter import Meter
from .barrings import METERS, OPENING_NOTES, PLACES, Barrings
from .line import Line
from .uneven import ZORTZIKO, is_zortziko, place_by_rule

_FEWEST_NOTES = 4


def guess_meter(melody: Melody, *, meter: Meter | None = None) -> tuple[Meter, Fraction]:
    """The metre, and the first note's place in its bar. The melody's own barring is ignored."""
    if len(melody.notes) < _FEWEST_NOTES or (meter and meter.is_free):
        return meter or Meter(), Fraction(0)
    line = Line.of(melody).opening(OPENING_NOTES)
    if meter is None and is_zortziko(line):
        meter = ZORTZIKO
    if meter is None:
        return _best_barring(melody, line, METERS)
    model = _learned_like(meter)
    if model is None:
        return meter, place_by_rule(line, meter)
    scale = model.bar_length / meter.bar_length
    if scale != 1:
        events = tuple(replace(event, duration=event.duration * scale) for event in melody.events)
        melody = Melody(events)
        line = Line.of(melody).opening(OPENING_NOTES)
    return meter, _best_barring(melody, line, (model,))[1] / scale


def doubt_about_bars(melody: Melody) -> float:
    """The log odds of the best barring against the best that shares the melody's own barlines."""
    if len(melody.notes) < _FEWEST_NOTES or melody.meter not in METERS:
        return 0
    line = Line.of(melody).opening(OPENING_NOTES)
    if is_zortziko(line):
        return inf
    barrings = Barrings(line)
    scores = barrings.scores()
    anchor, bar = melody.onsets[barrings.on_grid[0]], melody.meter.bar_length

    def agrees(meter: Meter, place: Fraction) -> bool:
        shorter, longer = sorted((bar, meter.bar_length))
        return longer % shorter == 0 and (place - anchor) % shorter == 0

    agreeing = (score for score, barring in zip(scores, PLACES, strict=True) if agrees(*barring))
    return float(scores.max() - max(agreeing, default=scores.max()))


def _learned_like(meter: Meter) -> Meter | None:
    """The learned metre that is this one in the nearest note values: 4/4 for 4/2."""
    alike = (
        model
        for model in METERS
        if model.count == meter.count
        and [beat * model.unit for beat in model.beats]
        == [beat * meter.unit for beat in meter.beats]
    )
    return min(alike, key=lambda model: abs(model.unit - meter.unit), default=None)


def _best_barring(melody: Melody, line: Line, meters: tuple[Meter, ...]) -> tuple[Meter, Fraction]:
    barrings = Barrings(line)
    scores = barrings.scores()
    allowed = (index for index, (meter, _) in enumerate(PLACES) if meter in meters)
    meter, anchor_place = PLACES[max(allowed, key=lambda index: scores[index])]
    lead_in = melody.onsets[barrings.on_grid[0]] - melody.onsets[0]
    return meter, (anchor_place - lead_in) % meter.bar_length
