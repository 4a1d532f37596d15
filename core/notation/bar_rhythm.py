"""The figures and beams of one bar. Tunes have few rhythms, so each is worked out once."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from math import lcm
from typing import NamedTuple

from ..music.meter import Meter
from .beams import Beam, bar_beams
from .rhythm import Figure, Sound, bar_figures


class Stroke(NamedTuple):
    sound: int  # which of the bar's notes and rests it belongs to
    figure: Figure
    is_first: bool  # of that sound in this bar
    beams: tuple[Beam, ...]  # where no breath or change of key breaks them


def in_ticks(times: Sequence[Fraction], origin: Fraction) -> tuple[tuple[int, ...], int]:
    """Times from an origin as whole numbers, which are quick to look up, and those in a quarter."""
    ratios = [time.as_integer_ratio() for time in (origin, *times)]
    unit = lcm(*(denominator for _, denominator in ratios))
    zero, *ticks = (count * (unit // denominator) for count, denominator in ratios)
    return tuple(tick - zero for tick in ticks), unit


@lru_cache(maxsize=2048)
def bar_rhythm(
    meter: Meter, edges: tuple[int, ...], unit: int, rests: tuple[bool, ...]
) -> tuple[Stroke, ...]:
    """`edges` are where each sound starts in the bar, and then where the last ends."""
    sounds = [
        Sound(index, Fraction(start, unit), Fraction(end, unit), rests[index])
        for index, (start, end) in enumerate(pairwise(edges))
        if start < end
    ]
    owners, figures = zip(*bar_figures(meter, sounds), strict=True)
    beams = bar_beams(meter, figures, [sound.is_rest for sound in owners], [False] * len(figures))
    return tuple(
        Stroke(sound.place, figure, at == 0 or owners[at - 1].place != sound.place, beams[at])
        for at, (sound, figure) in enumerate(zip(owners, figures, strict=True))
    )
