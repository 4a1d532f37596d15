"""Beams, which show the beats: the zortziko's 5/8 is a lone eighth and then two groups."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from enum import Enum
from fractions import Fraction
from functools import lru_cache
from itertools import groupby

from ..music.meter import Meter
from .rhythm import Figure, beat_edges
from .values import Value

_EIGHTH = Value(Fraction(1, 2))


class Beam(Enum):
    """The values are MusicXML's."""

    BEGIN = "begin"
    CONTINUE = "continue"
    END = "end"
    FORWARD_HOOK = "forward hook"
    BACKWARD_HOOK = "backward hook"


def bar_beams(
    meter: Meter, figures: Sequence[Figure], rests: Sequence[bool], breaks: Sequence[bool]
) -> list[tuple[Beam, ...]]:
    """Each figure's beams, outermost first. A beam stops at a rest and after a break."""
    beams: list[tuple[Beam, ...]] = [()] * len(figures)
    groups = _groups(meter, figures)
    for run in _runs(groups, figures, rests, breaks):
        if len(run) > 1:
            beams[run[0] : run[-1] + 1] = beamed([figures[index].value.flags for index in run])
    return beams


def beamed(flags: Sequence[int]) -> list[tuple[Beam, ...]]:
    """The beams that join notes with these numbers of flags."""
    padded = [0, *flags, 0]
    return [
        tuple(_beam(level, before, after) for level in range(1, own + 1))
        for before, own, after in zip(padded, flags, padded[2:], strict=False)
    ]


def _beam(level: int, before: int, after: int) -> Beam:
    if before >= level:
        return Beam.CONTINUE if after >= level else Beam.END
    if after >= level:
        return Beam.BEGIN
    return Beam.BACKWARD_HOOK if before else Beam.FORWARD_HOOK


@lru_cache(maxsize=256)
def _beam_edges(meter: Meter) -> tuple[Fraction, ...]:
    edges = beat_edges(meter)
    if max(meter.beats) >= 1 or len(set(meter.beats)) > 1:
        return edges
    # Beats too short to hold a beam: 3/8 is one group, and 4/8 is two.
    return edges[:: 3 if len(meter.beats) == 3 else 2]


def _groups(meter: Meter, figures: Sequence[Figure]) -> list[int]:
    """A number for each figure, shared by those that may share a beam."""
    if meter.is_free:
        groups = [int(figure.position) for figure in figures]
    else:
        edges = _beam_edges(meter)
        groups = [bisect_right(edges, figure.position) - 1 for figure in figures]
    if meter == Meter(4, 4):
        for half, members in groupby(range(len(figures)), lambda index: groups[index] // 2):
            indexes = list(members)
            if [(figures[i].value, figures[i].tuplet) for i in indexes] == [(_EIGHTH, None)] * 4:
                groups[indexes[0] : indexes[-1] + 1] = [2 * half] * 4
    return groups


def _runs(
    groups: Sequence[int], figures: Sequence[Figure], rests: Sequence[bool], breaks: Sequence[bool]
) -> Iterator[list[int]]:
    run: list[int] = []
    for index, figure in enumerate(figures):
        can_join = figure.value.flags > 0 and not rests[index]
        if run:
            # A tuplet has a beam of its own, whatever beats it crosses.
            if figure.tuplet or figures[index - 1].tuplet:
                follows = figure.tuplet is not None and not figure.tuplet.starts
            else:
                follows = groups[index] == groups[index - 1] and not breaks[index - 1]
            if not (can_join and follows):
                yield run
                run = []
        if can_join:
            run.append(index)
    yield run
