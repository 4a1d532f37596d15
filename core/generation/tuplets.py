"""Where a duration may stand, so that tuplets come as whole groups and can be written."""

from fractions import Fraction
from functools import lru_cache


@lru_cache(maxsize=1 << 16)
def can_be_written(past_barline: int, duration: int, bar_length: int, per_quarter: int) -> bool:
    """All in ticks; `bar_length` is 0 in free metre."""
    ticks = past_barline % bar_length if bar_length else past_barline
    position, length = Fraction(ticks, per_quarter), Fraction(duration, per_quarter)
    tuplet = _odd_part(length.denominator)
    if tuplet == 1:
        return _odd_part(position.denominator) == 1
    if bar_length and ticks + duration > bar_length:
        return False
    unit = length / _odd_part(length.numerator)
    # A note is one unit of its group, or two, like the long note of a swung pair.
    return any(
        position % part == 0 and position % (tuplet * part) + length <= tuplet * part
        for part in (unit, unit / 2)
    )


def _odd_part(number: int) -> int:
    return number // (number & -number)
