"""Repeat signs, and the route that they make through the written music.

A melody is stored as it is sung. Its form remembers the signs, at their written times, so that
passes can be kept equal and folded back. The written clock and the sung clock agree until the
first jump.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction


class SignKind(Enum):
    START_REPEAT = auto()
    END_REPEAT = auto()
    START_ENDING = auto()
    END_ENDING = auto()
    SEGNO = auto()
    CODA = auto()
    TO_CODA = auto()
    FINE = auto()
    DA_CAPO = auto()
    DAL_SEGNO = auto()


@dataclass(frozen=True, slots=True)
class Sign:
    time: Fraction  # written
    kind: SignKind
    passes: tuple[int, ...] = ()  # an ending's numbers; (n,) on a repeat played n > 2 times


@dataclass(frozen=True, slots=True)
class Leg:
    """A stretch that is sung without a jump."""

    sung_start: Fraction
    written_start: Fraction
    length: Fraction

    @property
    def sung_end(self) -> Fraction:
        return self.sung_start + self.length

    @property
    def written_end(self) -> Fraction:
        return self.written_start + self.length


@dataclass(frozen=True, slots=True)
class Form:
    """There are no signs or legs in a tune that is sung straight through.

    Otherwise the legs follow one another from the melody's start to its end.
    """

    signs: tuple[Sign, ...] = ()
    legs: tuple[Leg, ...] = ()
    divisions: tuple[Fraction, ...] = ()  # written times of barlines in mid-bar that have no sign

    def written_time(self, sung_time: Fraction) -> Fraction:
        for leg in self.legs:
            if leg.sung_start <= sung_time < leg.sung_end:
                return leg.written_start + sung_time - leg.sung_start
        return sung_time


STRAIGHT_THROUGH = Form()


def way_out_after(jump: Sign, signs: Sequence[Sign]) -> SignKind | None:
    """The Fine or To Coda that a da capo or dal segno leads to. The signs are in written order."""
    if jump.kind not in (SignKind.DA_CAPO, SignKind.DAL_SEGNO):
        return None
    segnos = [sign.time for sign in signs if sign.kind is SignKind.SEGNO and sign.time < jump.time]
    target = segnos[-1] if segnos and jump.kind is SignKind.DAL_SEGNO else 0
    ways_out = {SignKind.FINE}
    if any(sign.kind is SignKind.CODA for sign in signs):
        ways_out.add(SignKind.TO_CODA)
    passed = (sign.kind for sign in signs if target < sign.time <= jump.time)
    return next((kind for kind in passed if kind in ways_out), None)
