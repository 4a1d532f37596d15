"""What every format has to check or interpret in the same way."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from math import lcm
from typing import TypeVar

from ...messages import DoinuError
from ...music.form import Sign, SignKind
from ...music.key import Mode
from ...music.limits import check_passes
from ...music.meter import Meter
from ...music.note import Syllable
from ...music.piece import Bar
from ...music.pitch import Pitch

T = TypeVar("T")

MOST_VERSES = 100

# These are written anywhere over a bar, and take effect at its end.
_AFTER_THE_BAR = (SignKind.FINE, SignKind.TO_CODA, SignKind.DA_CAPO, SignKind.DAL_SEGNO)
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
        name = str(pitch) if abs(pitch.alter) < 10 else f"{pitch.letter}{pitch.alter:+}"
        raise DoinuError("pitch-out-of-range", pitch=name[:20])
    return pitch


def dotted(length: Fraction, dots: int) -> Fraction:
    return length * (2 - Fraction(1, 2**dots))


def meter_of(groups: Sequence[int], unit: int) -> Meter | None:
    """The metre of a signature such as 3+2 over 8, or None for one that means nothing."""
    if not groups or min(groups) < 1 or sum(groups) > 255 or not 1 <= unit <= 128:
        return None
    return Meter(sum(groups), unit, tuple(groups) if len(groups) > 1 else ())


def meter_of_signatures(written: Iterable[tuple[str | None, str | None]]) -> Meter | None:
    """The metre of one signature's count and unit, or of several added up, as in 2/4 + 3/8."""
    signatures = [(_whole_numbers(count), sum(_whole_numbers(unit))) for count, unit in written]
    if not all(unit for _, unit in signatures):
        return None
    shortest = lcm(*(unit for _, unit in signatures))
    return meter_of([n * shortest // unit for groups, unit in signatures for n in groups], shortest)


def _whole_numbers(text: str | None) -> list[int]:
    return [int(digits[:9]) for digits in re.findall(r"\d+", text or "")]


def passes_named(text: str) -> tuple[int, ...]:
    """The numbers over an ending, such as "1, 2" or "1.-3."."""
    passes: list[int] = []
    for first, last in re.findall(r"(\d{1,9})(?:\.? *[-\N{EN DASH}] *(\d{1,9}))?", text):
        check_passes(int(last or first))
        passes += range(int(first), int(last or first) + 1)
    return tuple(filter(None, passes))


def bar_number(text: str | None) -> int | None:
    """None for a label such as "X1", which marks a bar that is not counted."""
    digits = re.match(r"\s*(\d{1,9})", text or "")
    return int(digits[1]) if digits else None


def sign_in_bar(sign: Sign, bar: Bar) -> Sign:
    """A sign timed from its bar's start, on the piece's clock. Below 0 is the right barline."""
    at_end = sign.time < 0 or sign.kind in _AFTER_THE_BAR
    return replace(sign, time=bar.start + (bar.length if at_end else min(sign.time, bar.length)))


def by_verse(sung: Mapping[int, Syllable]) -> tuple[Syllable | None, ...]:
    return tuple(sung.get(verse) for verse in range(max(sung, default=-1) + 1))


def mode_named(name: str) -> Mode | None:
    return _MODES.get(name.strip().lower()[:3])


def jump_named(words: str) -> SignKind | None:
    """The sign that words such as "D.C. al Fine" stand for."""
    return next((kind for kind, start in _JUMP_WORDS.items() if start.match(words.strip())), None)


def is_tempo(quarters_a_minute: float) -> bool:
    return 1 <= quarters_a_minute <= 2000
