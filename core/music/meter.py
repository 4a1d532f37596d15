"""Metres, and the weight of each place in a bar. Lengths are in quarter notes."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import accumulate

WEAKEST_LEVEL = 5


@dataclass(frozen=True, slots=True)
class Meter:
    count: int = 4  # 0 in free metre
    unit: int = 4
    grouping: tuple[int, ...] = ()  # units in each beat, where the file says

    @property
    def is_free(self) -> bool:
        return self.count == 0

    @property
    def bar_length(self) -> Fraction:
        return _quarters(self.count, self.unit)

    @property
    def beats(self) -> tuple[Fraction, ...]:
        """The length of each felt beat: two in 6/8, three unequal ones in 5/8."""
        return tuple(_quarters(units, self.unit) for units in self._groups())

    @property
    def written_count(self) -> str:
        """The upper figure of the signature: a sum, such as "3+2", where the beats are unusual."""
        is_usual = self.beats == Meter(self.count, self.unit).beats
        return str(self.count) if is_usual else "+".join(map(str, self.grouping))

    def _groups(self) -> tuple[int, ...]:
        if self.grouping:
            return self.grouping
        if self.count % 3 == 0 and self.count > 3:
            return (3,) * (self.count // 3)
        if self.unit < 8 or self.count <= 4:
            return (1,) * self.count
        if self.count == 5:
            return (1, 2, 2)  # the zortziko
        pairs, odd = divmod(self.count, 2)
        return (2,) * (pairs - 1) + (2 + odd,)

    def __str__(self) -> str:
        return "free" if self.is_free else f"{self.count}/{self.unit}"


FREE_METER = Meter(0, 4)


@cache
def _quarters(count: int, unit: int) -> Fraction:
    return Fraction(4 * count, unit)


@cache
def metric_level(meter: Meter, position: Fraction) -> int:
    """0 on the downbeat, 1 in mid-bar, 2 on other beats, then one more for each subdivision."""
    if meter.is_free:
        return 2 if position.denominator == 1 else 3 if position.denominator == 2 else 4
    position %= meter.bar_length
    beats = meter.beats
    starts = [Fraction(0), *accumulate(beats)]
    if position in starts:
        halves_the_bar = 2 * position == meter.bar_length
        return 0 if position == 0 else 1 if halves_the_bar else 2
    index = max(i for i, start in enumerate(starts) if start < position)
    within = position - starts[index]
    subdivision = beats[index] / (3 if beats[index].numerator % 3 == 0 else 2)
    if within % subdivision == 0:
        return 3
    return 4 if within % (subdivision / 2) == 0 else WEAKEST_LEVEL
