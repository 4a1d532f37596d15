"""The written times of notes that were played by hand, with a click or without one.

A beam search reads the onsets in order. Each reading has a metre, a place in the bar, a swing, and
a Kalman filter on the player's time and tempo. It pays for an unlikely rhythm and for each note
that it did not expect just then. With a click the tempo is known, and only the lag is not.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ..meter import Meter
from . import rhythms
from .line import Ints
from .network import Floats
from .rhythms import BAR_OF, FOLLOWING, GAPS, IS_SIMPLE, KINDS, METER_OF, METERS, PLACE_OF, UNITS

Reals = NDArray[np.float64]

_SWINGS = (0.5, 0.59, 0.67)  # where in a quarter note its second eighth falls
_SWING_COST = 5.0  # log probability, as are all scores
_SHARES = PLACE_OF % UNITS / UNITS
# By swing and state, in quarter notes. Triplets stay where they are.
_DELAYS = np.array([np.interp(_SHARES, (0, 0.5, 1), (0, s - 0.5, 0)) for s in _SWINGS])
_DELAYS *= PLACE_OF % 3 == 0

_JITTER, _LEAST_JITTER = 0.022, 0.008  # seconds
_LAG, _LAG_DRIFT = 0.035, 0.004  # seconds; in all, and from note to note
_USUAL_QUARTER, _QUARTER_SPREAD = 0.55, 0.33  # seconds, and in its logarithm
_TEMPO_STEP = 0.16  # between the tempos that readings start with
_TEMPO_DRIFT = 0.025  # of the tempo, in a second
_RUBATO = 0.05  # of a gap
# Degrees of freedom of Student's t: few forgive a stumble, and many tell triplets from 16ths.
_TAILS, _TAILS_WITH_CLICK = 6.0, 30.0

_LONGEST_GAP = 160  # units; whole bars are taken out of a longer one
_FIRST_BEAM, _BEAM, _SECOND_BEAM = 900, 100, 40
_HOPELESS = 16.0


class _Player(NamedTuple):
    clicks: bool
    jitter: float = _JITTER
    tails: float = _TAILS


@dataclass(frozen=True)
class Timing:
    places: Ints  # of the notes, in units: from time 0 with a click, and else from a barline
    meter: Meter
    is_swung: bool
    quarter: float  # its usual length in seconds
    score: float  # the log density of the onsets and this reading of them


def timing_of(onsets: Sequence[float], click: float | None, meter: Meter | None = None) -> Timing:
    """`onsets` are in seconds, and rise. `click` is the quarter note's length, if one clicked."""
    times = np.array(onsets, np.float64)
    openings = _Readings.opening(times[0], click, meter)
    clicks = click is not None
    first = _search(times, openings, rhythms.gap_chances(), _Player(clicks), _BEAM)
    # Once more, knowing this tune's figures and how steady its player is.
    state = first.state[0]
    places = first.place - first.place[0] + PLACE_OF[state]
    chances = rhythms.adapted_chances(METERS[METER_OF[state]], places)
    spread = 1.2 * np.median(np.abs(first.surprise))
    jitter = max(_LEAST_JITTER, (spread * len(times) + _JITTER * 6) / (len(times) + 6))
    alike = openings.swing == first.swing[0]
    alike &= (METER_OF[openings.state] == METER_OF[state]) | clicks
    player = _Player(clicks, jitter, _TAILS_WITH_CLICK if clicks else _TAILS)
    path = _search(times, openings[alike], chances, player, _SECOND_BEAM)
    return Timing(
        path.place,
        METERS[METER_OF[path.state[0]]],
        bool(path.swing[0]),
        float(np.median(path.quarter)),
        float(first.score[-1]),
    )


@dataclass(frozen=True)
class _Readings:
    """Rival readings up to one note, or one reading at every note."""

    score: Reals
    place: Ints
    state: Ints
    kind: Ints  # of the last gap
    swing: Ints
    time: Reals  # when the note was meant to sound
    quarter: Reals
    doubt: Reals  # three columns: the time's variance, the covariance, and the quarter's
    surprise: Reals  # how much later than expected the note came

    def __getitem__(self, chosen: Ints | NDArray[np.bool_]) -> Self:
        return type(self)(*(getattr(self, field.name)[chosen] for field in fields(self)))

    @classmethod
    def opening(cls, onset: float, click: float | None, meter: Meter | None) -> Self:
        tempos = np.zeros(1) if click else _TEMPO_STEP * np.arange(-6, 7)
        grids = np.meshgrid(np.arange(len(PLACE_OF)), np.arange(len(_SWINGS)), tempos)
        state, swing, tempo = (grid.ravel() for grid in grids)
        quarter = (click or _USUAL_QUARTER) * np.exp(tempo)
        score = np.log(rhythms.opening_chances()[state]) - _SWING_COST * (swing > 0)
        place, time = PLACE_OF[state], np.full(len(state), onset)
        doubt, surprise = np.zeros((len(state), 3)), np.zeros(len(state))
        if click:
            # The bar may start on any click, whatever the file says.
            pulse = np.where(IS_SIMPLE[state], UNITS, UNITS // 2)
            played = (onset / click - _DELAYS[swing, state]) * UNITS
            place = place + pulse * np.rint((played - place) / pulse).astype(int)
            surprise = (played - place) / UNITS * click
            variance = _LAG**2 + _JITTER**2
            time -= surprise * _JITTER**2 / variance
            doubt[:, 0] = (_LAG * _JITTER) ** 2 / variance
            score -= surprise**2 / variance / 2
        else:
            doubt[:, 0], doubt[:, 2] = _JITTER**2, (0.6 * _TEMPO_STEP * quarter) ** 2
            score += (
                np.log(_TEMPO_STEP / _QUARTER_SPREAD / 2.5) - (tempo / _QUARTER_SPREAD) ** 2 / 2
            )
        allowed = (IS_SIMPLE[state] | (swing == 0)) & (place >= 0)
        if meter in METERS:
            allowed &= METER_OF[state] == METERS.index(meter)
        kind = np.full(len(state), rhythms.OPENING)
        return cls(score, place, state, kind, swing, time, quarter, doubt, surprise)[allowed]


def _search(
    onsets: Reals, readings: _Readings, chances: Floats, player: _Player, beam: int
) -> _Readings:
    """The best reading at every note. The beam starts wide, while the tempo is still unknown."""
    odds = np.log(chances + 1e-30)
    history, parents = [readings], []
    for count, onset in enumerate(onsets[1:]):
        width = max(beam, _FIRST_BEAM // (1 + count // 4))
        readings, parent = _advanced(readings, onset, odds, player, width)
        history.append(readings)
        parents.append(parent)
    best = [int(readings.score.argmax())]
    for parent in reversed(parents):
        best.append(parent[best[-1]])
    path = list(zip(history, reversed(best), strict=True))
    columns = ([getattr(at, field.name)[row] for at, row in path] for field in fields(readings))
    return _Readings(*map(np.array, columns))


def _advanced(
    old: _Readings, onset: float, odds: Floats, player: _Player, width: int
) -> tuple[_Readings, Ints]:
    """The best readings of one more note, and which of the old ones each continues."""
    clicks, jitter, tails = player
    heard = (onset - old.time) / old.quarter * UNITS
    bar = BAR_OF[old.state]
    skipped = bar * np.ceil(np.maximum(heard - _LONGEST_GAP, 0) / bar).astype(int)
    reach = np.maximum(heard - skipped, 0)[:, None]
    near = np.abs(GAPS - reach) < 9 + reach * (0 if clicks else 0.4)
    parent, gap = np.nonzero(near & (FOLLOWING[old.state] >= 0))
    was, swing, quarter = old.state[parent], old.swing[parent], old.quarter[parent]
    state = FOLLOWING[was, gap]
    units = GAPS[gap] + skipped[parent]
    length = units / UNITS + _DELAYS[swing, state] - _DELAYS[swing, was]
    seconds = length * quarter
    surprise = onset - old.time[parent] - seconds

    of_time, shared, of_quarter = old.doubt[parent].T
    of_quarter = of_quarter + (0 if clicks else (_TEMPO_DRIFT * quarter) ** 2 * seconds)
    of_time = of_time + length * (2 * shared + length * of_quarter)
    of_time += _LAG_DRIFT**2 if clicks else (_RUBATO * seconds) ** 2
    shared = shared + length * of_quarter
    variance = of_time + jitter**2
    oddness = 1 + surprise**2 / variance / tails
    score = old.score[parent] + odds[was, old.kind[parent], gap]
    score -= (np.log(variance) + (tails + 1) * np.log(oddness)) / 2

    # A stumble says little about the tempo. With a click the player catches up, else goes on.
    stumble = variance * np.maximum(oddness * tails / (tails + 1) - 1, 0)
    of_time += 0 if clicks else stumble
    variance += stumble
    quarter = quarter * np.exp(np.clip(shared / variance * surprise / quarter, -0.2, 0.2))

    ranked = np.flatnonzero(score > score.max() - _HOPELESS)
    ranked = ranked[np.argsort(-score[ranked])[: 3 * width]]
    tempo = np.rint(np.log(quarter[ranked]) * 16).astype(int)
    outlook = ((tempo * len(_SWINGS) + swing[ranked]) * len(GAPS) + gap[ranked]) * len(BAR_OF)
    kept = ranked[np.sort(np.unique(outlook + state[ranked], return_index=True)[1])[:width]]
    gain = of_time / variance
    doubt = (of_time * (1 - gain), shared * (1 - gain), of_quarter - shared**2 / variance)
    time = onset - surprise * (1 - gain)
    new = (score, old.place[parent] + units, state, KINDS[gap], swing, time, quarter)
    return _Readings(*new, np.transpose(doubt), surprise)[kept], parent[kept]
