"""Exact lengths as whole numbers, for array work."""

from fractions import Fraction


def in_ticks(length: Fraction, per_quarter: int) -> int:
    """Rounded down. Several times quicker than multiplying the fraction."""
    return length.numerator * per_quarter // length.denominator
