"""What every format has to check or interpret in the same way."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import TypeVar

from ...messages import DoinuError
from ...music.form import SignKind
from ...music.key import Mode
from ...music.meter import Meter
from ...music.pitch import Pitch

T = TypeVar("T")

_MODES = {mode.name[:3].lower(): mode for mode in Mode} | {"ion": Mode.MAJOR, "aeo": Mode.MINOR}
_JUMP_WORDS = {
    SignKind.DA_CAPO: re.compile(r"(d\. ?c\b|dc\b|da capo)", re.I),
    SignKind.DAL_SEGNO: re.compile(r"(d\. ?s\b|dal segno)", re.I),
    SignKind.TO_CODA: re.compile(r"(to|al|alla) coda", re.I),
    SignKind.FINE: re.compile(r"fine\W*$", re.I),
}


def chosen_tune(tunes: Sequence[T], number: int) -> T:
    if not 1 <= number <= len(tunes):
        raise DoinuError("no-such-tune", tune=number, count=len(tunes))
    return tunes[number - 1]


def checked_pitch(pitch: Pitch) -> Pitch:
    if not 0 <= pitch.midi <= 127 or abs(pitch.alter) > 3:
        raise DoinuError("pitch-out-of-range", pitch=str(pitch))
    return pitch


def dotted(length: Fraction, dots: int) -> Fraction:
    return length * (2 - Fraction(1, 2**dots))


def meter_of(groups: Sequence[int], unit: int) -> Meter | None:
    """The metre of a signature such as 3+2 over 8, or None for one that means nothing."""
    if not groups or min(groups) < 1 or sum(groups) > 255 or not 1 <= unit <= 128:
        return None
    return Meter(sum(groups), unit, tuple(groups) if len(groups) > 1 else ())


def mode_named(name: str) -> Mode | None:
    return _MODES.get(name.strip().lower()[:3])


def jump_named(words: str) -> SignKind | None:
    """The sign that words such as "D.C. al Fine" stand for."""
    return next((kind for kind, start in _JUMP_WORDS.items() if start.match(words.strip())), None)


def is_tempo(quarters_a_minute: float) -> bool:
    return 1 <= quarters_a_minute <= 2000
