"""Note values: the lengths that one notehead can show, in quarter notes."""

from dataclasses import dataclass
from fractions import Fraction

LONGEST = Fraction(8)  # the breve
SHORTEST = Fraction(1, 64)  # the 256th note


@dataclass(frozen=True, slots=True)
class Value:
    base: Fraction  # a power of two
    dots: int = 0

    @property
    def length(self) -> Fraction:
        return self.base * (2 - Fraction(1, 2**self.dots)) if self.dots else self.base

    @property
    def flags(self) -> int:
        return self.base.denominator.bit_length() - 1


_BASES = [LONGEST / 2**halvings for halvings in range(int(LONGEST / SHORTEST).bit_length())]
_VALUES = {
    value.length: value
    for value in (Value(base, dots) for base in _BASES for dots in range(3))
    if value.length % SHORTEST == 0
}


def value_of(length: Fraction) -> Value | None:
    """The value that lasts exactly that long, with up to two dots."""
    return _VALUES.get(length)


def nearest_value(length: Fraction) -> Value:
    return value_of(length) or min(
        (value for value in _VALUES.values() if value.dots < 2),
        key=lambda value: abs(value.length - length),
    )


def is_plain(length: Fraction) -> bool:
    """Whether values add up to it without a tuplet."""
    return SHORTEST.denominator % length.denominator == 0


def tied_values(length: Fraction) -> list[Value]:
    """Values that add up to a plain length, longest first."""
    values = []
    while length:
        value = value_of(length) or Value(next(base for base in _BASES if base <= length))
        values.append(value)
        length -= value.length
    return values


def odd_part(number: int) -> int:
    return number // (number & -number)
