"""A melody as plain values, with exact times and nothing left out. See docs/projects.md."""

from collections import Counter
from fractions import Fraction
from itertools import accumulate, pairwise
from math import lcm
from typing import Annotated, Any, Self

from msgspec import Meta

from ..music.form import Form, Leg, Sign, SignKind
from ..music.limits import MOST_NOTES, MOST_PASSES, check_length
from ..music.melody import Melody
from ..music.meter import Meter
from ..music.timeline import Change
from .json_records import Record, as_plain, checked, key_named, key_text, name_in, named, require
from .note_json import EventRecord

FINEST_TICK = 2**1024  # of a quarter note; adding up finer times would take too long
_SIGNS = {
    "start-repeat": SignKind.START_REPEAT,
    "end-repeat": SignKind.END_REPEAT,
    "start-ending": SignKind.START_ENDING,
    "end-ending": SignKind.END_ENDING,
    "segno": SignKind.SEGNO,
    "coda": SignKind.CODA,
    "to-coda": SignKind.TO_CODA,
    "fine": SignKind.FINE,
    "da-capo": SignKind.DA_CAPO,
    "dal-segno": SignKind.DAL_SEGNO,
}


def melody_as_json(melody: Melody) -> dict[str, Any]:
    plain: dict[str, Any] = as_plain(MelodyRecord.of(melody))
    return plain


def melody_from_json(plain: object) -> Melody:
    """Raises DoinuError unless it is a sound melody."""
    return checked(plain, MelodyRecord).restored()


class KeyRecord(Record, frozen=True):
    time: Fraction
    key: str
    guessed: bool = False

    def __post_init__(self) -> None:
        key_named(self.key)


class MeterRecord(Record, frozen=True):
    time: Fraction
    count: Annotated[int, Meta(ge=0, le=4096)]
    unit: Annotated[int, Meta(ge=1, le=256)]
    grouping: tuple[Annotated[int, Meta(ge=1)], ...] = ()
    guessed: bool = False

    def __post_init__(self) -> None:
        adds_up = not self.grouping or sum(self.grouping) == self.count
        require(adds_up, "Expected a grouping that adds up to the count")


class TempoRecord(Record, frozen=True):
    time: Fraction
    quarters_a_minute: Annotated[float, Meta(ge=0.5, le=10_000)]
    guessed: bool = False


class SignRecord(Record, frozen=True):
    time: Fraction
    kind: str
    passes: tuple[Annotated[int, Meta(ge=0, le=MOST_PASSES)], ...] = ()

    def __post_init__(self) -> None:
        is_ending = named(_SIGNS, self.kind) is SignKind.START_ENDING
        require(self.passes or not is_ending, "Expected the passes of an ending")


class LegRecord(Record, frozen=True):
    sung_start: Fraction
    written_start: Fraction
    length: Fraction


class MelodyRecord(Record, frozen=True):
    title: str
    credit: str
    start: Fraction
    keys: tuple[KeyRecord, ...]
    meters: tuple[MeterRecord, ...]
    tempos: tuple[TempoRecord, ...]
    events: Annotated[tuple[EventRecord, ...], Meta(min_length=1, max_length=2 * MOST_NOTES)]
    signs: tuple[SignRecord, ...] = ()
    legs: tuple[LegRecord, ...] = ()
    phrases_guessed: bool = False
    divisions: tuple[Fraction, ...] = ()

    def __post_init__(self) -> None:
        repeated, times = Counter(event.id for event in self.events).most_common(1)[0]
        require(times == 1, f"Expected one event with the id {repeated}, got {times}")
        for name, changes in (("key", self.keys), ("meter", self.meters), ("tempo", self.tempos)):
            starts = [change.time for change in changes]
            is_in_order = starts[:1] == [0] and all(a < b for a, b in pairwise(starts))
            require(is_in_order, f"Expected {name}s in order of time, from 0")
        end = self._end()
        spans = zip(self.meters, [*(meter.time for meter in self.meters[1:]), end], strict=True)
        bars = sum((until - m.time) * m.unit / (4 * m.count) for m, until in spans if m.count)
        check_length(bars=bars, quarters=end)
        edges = list(accumulate((leg.length for leg in self.legs), initial=self.start))
        are_joined = edges == [*(leg.sung_start for leg in self.legs), end]
        require(
            (are_joined and all(leg.length for leg in self.legs)) or not (self.legs or self.signs),
            "Expected legs that follow one another from the melody's start to its end",
        )

    def _end(self) -> Fraction:
        lengths = Counter(event.duration.as_integer_ratio() for event in self.events)
        tick = 1
        for _, denominator in lengths:
            tick = lcm(tick, denominator)
            require(tick <= FINEST_TICK, "Expected durations with a common unit")
        return self.start + sum(Fraction(*ratio) * count for ratio, count in lengths.items())

    @classmethod
    def of(cls, melody: Melody) -> Self:
        return cls(
            melody.title,
            melody.credit,
            melody.start,
            tuple(KeyRecord(c.time, key_text(c.value), c.guessed) for c in melody.keys),
            tuple(
                MeterRecord(c.time, c.value.count, c.value.unit, c.value.grouping, c.guessed)
                for c in melody.meters
            ),
            tuple(TempoRecord(c.time, c.value, c.guessed) for c in melody.tempos),
            tuple(map(EventRecord.of, melody.events)),
            tuple(SignRecord(s.time, name_in(_SIGNS, s.kind), s.passes) for s in melody.form.signs),
            tuple(LegRecord(g.sung_start, g.written_start, g.length) for g in melody.form.legs),
            melody.phrases_guessed,
            melody.form.divisions,
        )

    def restored(self) -> Melody:
        return Melody(
            events=tuple(event.restored() for event in self.events),
            start=self.start,
            keys=tuple(Change(r.time, key_named(r.key), r.guessed) for r in self.keys),
            meters=tuple(
                Change(r.time, Meter(r.count, r.unit, r.grouping), r.guessed) for r in self.meters
            ),
            tempos=tuple(Change(r.time, r.quarters_a_minute, r.guessed) for r in self.tempos),
            form=Form(
                tuple(Sign(r.time, _SIGNS[r.kind], r.passes) for r in self.signs),
                tuple(Leg(r.sung_start, r.written_start, r.length) for r in self.legs),
                self.divisions,
            ),
            phrases_guessed=self.phrases_guessed,
            title=self.title,
            credit=self.credit,
        )

    @property
    def note_ids(self) -> list[int]:
        return [event.id for event in self.events if event.pitch]
