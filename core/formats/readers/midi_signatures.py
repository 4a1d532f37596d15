"""Signatures that a program scattered over a file, and that its notes contradict.

MIDI's defaults are 4/4 and C major, and those are what exporters write where nobody meant them.
Each search gives the strays that are clear, and those that are only likely.
"""

from bisect import bisect_left
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, groupby
from math import ceil
from typing import Generic, TypeVar

from ...music.key import Key
from ...music.meter import Meter
from ...music.passes import without_restatements
from ...music.piece import WrittenKey
from ...music.timeline import Change
from .midi_events import Notes

T = TypeVar("T")

DEFAULT_METER, DEFAULT_KEY = Meter(4, 4), WrittenKey(0, 0)

_NEAR = Fraction(1, 2)  # quarter notes, between signatures that were written together
_CLEAR_NOTES = 3
# Costs, roughly in log probability.
_HELD_BARLINE, _SILENT_BARLINE = 2.0, 0.5
_CUT_BAR, _CUT_DEFAULT_BAR = 2.0, 4.0
_DROP, _DROP_A_BAR, _DROP_AGAIN, _DROP_SUSPECT = 3.0, 0.3, 0.5, -0.5
_MOST_HELD = 0.15  # of the barlines, in a repair that is believed
_BEAM, _HOPELESS = 6, 20.0


@dataclass(frozen=True)
class Verdict(Generic[T]):
    """A file's signatures as written, without the clear strays, and without the likely ones too."""

    written: list[Change[T]]
    repaired: list[Change[T]]
    offered: list[Change[T]]
    stray_times: frozenset[Fraction] = frozenset()

    def chosen(self, as_written: bool | None) -> list[Change[T]]:
        return {None: self.repaired, True: self.written, False: self.offered}[as_written]

    def fate(self, as_written: bool | None) -> str | None:
        """What became of the strays, if there are any."""
        if without_restatements(self.chosen(as_written)) != without_restatements(self.written):
            return "dropped"
        are_alike = without_restatements(self.offered) == without_restatements(self.written)
        return None if are_alike else "kept"


def in_force(changes: Sequence[Change[T]]) -> list[Change[T]]:
    """Of several at one time, the last counts."""
    return list({change.time: change for change in changes}.values())


def judged_keys(
    keys: Sequence[Change[WrittenKey]], notes: Notes, suspects: Collection[Fraction] = ()
) -> Verdict[WrittenKey]:
    """Each stretch of C major is tried against the key beside it. At `suspects`, a 4/4 strayed."""
    runs = [list(run) for _, run in groupby(keys, key=lambda key: key.value == DEFAULT_KEY)]
    onsets = [onset for onset, _, _ in notes]
    evidence: dict[int, int] = {}  # for each run that no notes bear out
    clear = set()
    for index, run in enumerate(runs):
        if run[0].value != DEFAULT_KEY or len(runs) == 1:
            continue
        rival = runs[index - 1][-1] if index else runs[1][0]
        stop = bisect_left(onsets, runs[index + 1][0].time) if index + 1 < len(runs) else None
        heard = [pitch % 12 for _, _, pitch in notes[bisect_left(onsets, run[0].time) : stop]]
        ours, theirs = Key().pitch_classes, Key(rival.value.signature or 0).pitch_classes
        against = sum(pitch in theirs and pitch not in ours for pitch in heard)
        if 4 * sum(pitch in ours and pitch not in theirs for pitch in heard) <= against:
            evidence[index] = against
            is_squeezed = not heard or abs(run[0].time - rival.time) <= _NEAR
            if is_squeezed or any(abs(run[0].time - time) <= _NEAR for time in suspects):
                clear.add(index)
    total = sum(evidence.values())
    if total >= _CLEAR_NOTES:
        are_scattered = len(evidence) > 1 and max(evidence.values()) < total
        clear |= {index for index, count in evidence.items() if count or are_scattered}

    def without(dropped: Collection[int]) -> list[Change[WrittenKey]]:
        kept = [key for index, run in enumerate(runs) if index not in dropped for key in run]
        return in_force([replace(key, time=keys[0].time) for key in kept[:1]] + kept[1:])

    doubted = clear | {index for index, count in evidence.items() if count or runs[index][1:]}
    times = frozenset(key.time for index in doubted for key in runs[index])
    return Verdict(without(()), without(clear), without(evidence if total > 1 else clear), times)


def judged_meters(
    meters: Sequence[Change[Meter]], notes: Notes, suspects: Collection[Fraction]
) -> Verdict[Meter]:
    """Finds the signatures whose bars are whole and cut no notes. At `suspects`, a C strayed."""
    written = in_force(meters)
    values = {meter.value for meter in meters}
    if len(values) < 2 or DEFAULT_METER not in values or not notes:
        return Verdict(written, written, written)
    trial = _Trial(meters, notes, sorted(suspects))
    literal, strict, lenient = (trial.best(reluctance) for reluctance in (None, 1.0, 0.4))
    is_untidy = literal.cuts > strict.cuts or strict.drops_a_suspect
    if not (is_untidy and strict.is_believable):
        strict = literal
    if not lenient.is_believable or lenient.held + lenient.cuts + 2 > strict.held + strict.cuts:
        lenient = strict
    repaired, offered = (written if r is literal else r.timeline() for r in (strict, lenient))
    return Verdict(written, repaired, offered, frozenset(strict.dropped))


@dataclass(frozen=True)
class _Reading:
    """One choice among the signatures so far."""

    kept: tuple[Change[Meter], ...] = ()
    dropped: tuple[Fraction, ...] = ()
    cost: float = 0
    barlines: int = 0
    held: int = 0
    cuts: int = 0
    drops_a_suspect: bool = False

    @property
    def is_believable(self) -> bool:
        return self.held <= _MOST_HELD * self.barlines

    def timeline(self) -> list[Change[Meter]]:
        """A first signature that comes late has an upbeat before it."""
        first = self.kept[0]
        upbeat = first.time % first.value.bar_length
        short = [Change(Fraction(0), Meter(upbeat.numerator, 4 * upbeat.denominator))]
        return [*short[: bool(upbeat)], replace(first, time=upbeat), *self.kept[1:]]


@dataclass(frozen=True)
class _Trial:
    meters: Sequence[Change[Meter]]
    notes: Notes
    suspects: Sequence[Fraction]

    @cached_property
    def _onsets(self) -> list[Fraction]:
        return [onset for onset, _, _ in self.notes]

    @cached_property
    def _sounding_until(self) -> list[Fraction]:
        return list(accumulate((end for _, end, _ in self.notes), max))

    def best(self, reluctance: float | None) -> _Reading:
        """A beam search. With no `reluctance` to drop signatures, none is dropped."""
        readings = [_Reading()]
        ends = [*(meter.time for meter in self.meters[1:]), self._onsets[-1]]
        for index, (meter, until) in enumerate(zip(self.meters, ends, strict=True)):
            rivals = [self._keeping(reading, meter) for reading in readings]
            if reluctance and meter.value == DEFAULT_METER:
                rivals += [self._dropping(r, index, until, reluctance) for r in readings]
            elif any(not reading.kept for reading in readings) and index:
                opening = replace(meter, time=Fraction(0))
                rivals += [self._keeping(r, opening) for r in readings if not r.kept]
            heard = sorted((self._hearing(r, meter.time, until) for r in rivals), key=_cost)
            distinct = {reading.kept[-1:]: reading for reading in reversed(heard)}.values()
            hopeful = (r for r in distinct if r.cost < heard[0].cost + _HOPELESS)
            readings = sorted(hopeful, key=_cost)[:_BEAM]
        return next(reading for reading in readings if reading.kept)

    def _keeping(self, reading: _Reading, meter: Change[Meter]) -> _Reading:
        if not reading.kept:
            return replace(reading, kept=(meter,))
        last = reading.kept[-1]
        is_cut = (meter.time - last.time) % last.value.bar_length != 0
        cost = is_cut * (_CUT_DEFAULT_BAR if last.value == DEFAULT_METER else _CUT_BAR)
        kept = reading.kept if meter.value == last.value else (*reading.kept, meter)
        return replace(reading, kept=kept, cost=reading.cost + cost, cuts=reading.cuts + is_cut)

    def _dropping(
        self, reading: _Reading, index: int, until: Fraction, reluctance: float
    ) -> _Reading:
        time = self.meters[index].time
        before = self.meters[index - 1] if index else None
        in_force = reading.kept[-1].value if reading.kept else None
        if in_force == DEFAULT_METER or (in_force is None and until - time >= 4):
            return replace(reading, cost=reading.cost + _HOPELESS * len(self.notes))
        near = self.suspects[bisect_left(self.suspects, time - _NEAR) :][:1]
        is_suspect = any(other - time <= _NEAR for other in near)
        is_suspect |= bool(before and before.value != DEFAULT_METER and before.time == time)
        is_again = before and before.value == DEFAULT_METER
        cost = (_DROP_AGAIN if is_again else _DROP) + _DROP_A_BAR * float(until - time) / 4
        return replace(
            reading,
            dropped=(*reading.dropped, time),
            cost=reading.cost + (_DROP_SUSPECT if is_suspect else reluctance * cost),
            drops_a_suspect=reading.drops_a_suspect or is_suspect,
        )

    def _hearing(self, reading: _Reading, start: Fraction, until: Fraction) -> _Reading:
        """With the barlines from `start` until the next signature."""
        if not reading.kept:
            return reading
        origin, length = reading.kept[-1].time, reading.kept[-1].value.bar_length
        first, stop = (ceil((time - origin) / length) for time in (start, until))
        held = silent = 0
        for bar in range(first, min(stop, first + len(self.notes))):
            barline = origin + bar * length
            place = bisect_left(self._onsets, barline)
            if 0 < place < len(self._onsets) and self._onsets[place] != barline:
                is_held = self._sounding_until[place - 1] > barline
                held, silent = held + is_held, silent + (not is_held)
        return replace(
            reading,
            cost=reading.cost + _HELD_BARLINE * held + _SILENT_BARLINE * silent,
            barlines=reading.barlines + max(0, stop - first),
            held=reading.held + held,
        )


def _cost(reading: _Reading) -> float:
    return reading.cost
