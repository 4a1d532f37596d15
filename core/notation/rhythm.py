"""The rhythm of one bar as values, ties and tuplets. Positions count from the barline."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, pairwise
from math import gcd, lcm
from typing import NamedTuple

from ..music.meter import Meter
from .values import Value, is_plain, nearest_value, odd_part, tied_values, value_of

LARGEST_TUPLET = 31


class Sound(NamedTuple):
    """A note or rest, or as much of it as lies in the bar."""

    place: int
    start: Fraction
    end: Fraction
    is_rest: bool


@dataclass(frozen=True, slots=True)
class Tuplet:
    """`actual` notes in the time of `normal`."""

    actual: int
    normal: int
    starts: bool = False
    stops: bool = False


@dataclass(frozen=True, slots=True)
class Figure:
    """The look of one notehead or rest. A duration that no tuplet gives has the nearest value."""

    position: Fraction
    duration: Fraction
    value: Value
    tuplet: Tuplet | None = None
    fills_bar: bool = False  # a whole-bar rest

    def __hash__(self) -> int:
        return hash(self.duration.as_integer_ratio())  # far quicker than that of three fractions

    @property
    def apparent_duration(self) -> Fraction:
        if self.fills_bar:
            return self.duration
        length = self.value.length
        return length * self.tuplet.normal / self.tuplet.actual if self.tuplet else length

    @property
    def lone_ratio(self) -> Fraction:
        """Other than 1 where only a tuplet of this one note would give its exact duration."""
        return self.apparent_duration / self.duration


def bar_figures(meter: Meter, sounds: Sequence[Sound]) -> Iterator[tuple[Sound, Figure]]:
    """The figures of successive sounds; those of one note are to be tied."""
    first = sounds[0]
    if first.is_rest and not meter.is_free and first.end - first.start == meter.bar_length:
        yield first, Figure(first.start, meter.bar_length, Value(Fraction(4)), fills_bar=True)
        return
    for run in _runs(sounds):
        for group in [run] if _is_one_group(run) else _runs(_cut_at_beats(meter, run)):
            if _is_plain(group):
                (sound,) = group
                for figure in _plain_figures(meter, sound.start, sound.end, sound.is_rest):
                    yield sound, figure
            else:
                yield from _tuplet_figures(group)


@lru_cache(maxsize=256)
def beat_edges(meter: Meter) -> tuple[Fraction, ...]:
    """Where each beat starts, and then the end of the bar."""
    return tuple(accumulate(meter.beats, initial=Fraction(0)))


def _runs(sounds: Sequence[Sound]) -> Iterator[list[Sound]]:
    """Sounds grouped from one plain position to the next."""
    run: list[Sound] = []
    for sound in sounds:
        run.append(sound)
        if is_plain(sound.end):
            yield run
            run = []
    if run:
        yield run


def _is_plain(run: Sequence[Sound]) -> bool:
    return is_plain(run[0].start) and is_plain(run[0].end)


def _unit(run: Sequence[Sound]) -> Fraction:
    """The longest duration that divides every sound."""
    lengths = [sound.end - sound.start for sound in run]
    return Fraction(
        gcd(*(length.numerator for length in lengths)),
        lcm(*(length.denominator for length in lengths)),
    )


def _is_one_group(run: Sequence[Sound]) -> bool:
    """True of an even tuplet, such as three quarter notes over two beats."""
    if _is_plain(run):
        return True
    unit = _unit(run)
    return (run[-1].end - run[0].start) / unit == odd_part(unit.denominator)


def _cut_at_beats(meter: Meter, run: Sequence[Sound]) -> list[Sound]:
    return [
        sound._replace(start=start, end=end)
        for sound in run
        for start, end in pairwise(
            [sound.start, *_edges_within(meter, sound.start, sound.end), sound.end]
        )
    ]


def _edges_within(meter: Meter, start: Fraction, end: Fraction) -> list[Fraction]:
    return [edge for edge in beat_edges(meter) if start < edge < end]


def _tuplet_figures(group: Sequence[Sound]) -> Iterator[tuple[Sound, Figure]]:
    unit = _unit(group)
    actual = odd_part(unit.denominator)
    # Five notes in a dotted beat are 5:3, not dotted notes in 5:4.
    normal = 3 if unit.numerator % 3 == 0 else 1
    while normal * 2 < actual:
        normal *= 2
    ratio = Fraction(actual, normal)
    if not 1 < actual <= LARGEST_TUPLET or not is_plain(unit * ratio):
        for sound in group:
            length = sound.end - sound.start
            yield sound, Figure(sound.start, length, nearest_value(length))
        return
    for sound in group:
        position = sound.start
        for value in tied_values((sound.end - sound.start) * ratio):
            end = position + value.length / ratio
            tuplet = Tuplet(actual, normal, position == group[0].start, end == group[-1].end)
            yield sound, Figure(position, end - position, value, tuplet)
            position = end


@lru_cache(maxsize=4096)
def _plain_figures(meter: Meter, start: Fraction, end: Fraction, rest: bool) -> tuple[Figure, ...]:
    figures = []
    while start < end:
        stops = [*filter(is_plain, _edges_within(meter, start, end)), end]  # 5/3 has odd beats
        stop = next((at for at in reversed(stops) if _reads_well(meter, start, at, rest)), stops[0])
        values = tied_values(stop - start)
        if start.denominator > stop.denominator:
            values.reverse()  # the short value first, to reach the stronger position
        for value in values:
            figures.append(Figure(start, value.length, value))
            start += value.length
    return tuple(figures)


def _reads_well(meter: Meter, start: Fraction, end: Fraction, rest: bool) -> bool:
    """Whether one value can stand there without hiding the beat."""
    value = value_of(end - start)
    if value is None or not _edges_within(meter, start, end):
        return value is not None
    edges, beats = beat_edges(meter), meter.beats
    if len(set(beats)) > 1:
        # Unequal beats are often regrouped, so anything on the metre's own grid is clear.
        unit = Fraction(4, meter.unit)
        on_grid = start % unit == 0 and end % unit == 0
        return value.dots < 2 and (start in edges and end in edges if rest else on_grid)
    beat = beats[0]
    if beat.numerator % 3 == 0:
        return start in edges and end in edges
    if rest:
        return value.dots == 0 and start % value.length == 0
    if start == 0 or (start in edges and end in edges):
        return True
    if len(beats) == 4 and start < edges[2] < end:
        return False
    is_syncopation = start % (beat / 2) == 0 and (value.length == beat or end in edges)
    return start in edges or is_syncopation
