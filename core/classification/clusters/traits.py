"""What a musician would notice in a cluster: the moves that it makes more or less than the rest."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ...messages import Message, message
from .matrices import Floats, Kind

_LEAP_DOWN, _STEP_DOWN, _SAME, _STEP_UP, _LEAP_UP = range(5)
_ANY = slice(None)
_NOTICEABLE = 0.25  # standard deviations
_MOST = 3
# The cells of each, as rows and columns.
_FIGURES: dict[str, tuple[Kind, slice | list[int], list[int]]] = {
    "repeats": (Kind.CONTOUR, _ANY, [_SAME]),
    "leaps": (Kind.CONTOUR, _ANY, [_LEAP_DOWN, _LEAP_UP]),
    "falling": (Kind.CONTOUR, [_STEP_DOWN], [_STEP_DOWN]),
    "rising": (Kind.CONTOUR, [_STEP_UP], [_STEP_UP]),
    "turns": (Kind.CONTOUR, [_STEP_UP, _STEP_DOWN], [_STEP_DOWN, _STEP_UP]),
    "chords": (Kind.CONTOUR, [_LEAP_UP, _LEAP_DOWN], [_LEAP_UP, _LEAP_DOWN]),
    "zigzags": (Kind.CONTOUR, [_LEAP_UP, _LEAP_DOWN], [_LEAP_DOWN, _LEAP_UP]),
    "semitones": (Kind.INTERVAL, _ANY, [1, 11]),
    "fourths": (Kind.INTERVAL, _ANY, [5, 7]),
}
FIGURES = tuple(_FIGURES)
NOTICED_WHEN_RARE = ("repeats", "leaps", "semitones")


class Trait(NamedTuple):
    figure: str
    share: float  # of the cluster's moves
    usual: float  # in the whole repertoire

    @property
    def name(self) -> Message:
        return message(f"figure-{self.figure}-{'often' if self.share > self.usual else 'seldom'}")

    @property
    def evidence(self) -> Message:
        shares = {"share": round(100 * self.share), "usual": round(100 * self.usual)}
        return message("cluster-trait", figure=message(f"figure-{self.figure}"), **shares)


def figure_shares(matrices: Mapping[Kind, Floats]) -> Floats:
    """Tunes by figures."""
    cells = (matrices[kind][:, rows, columns] for kind, rows, columns in _FIGURES.values())
    return np.column_stack([each.reshape(len(each), -1).sum(axis=1) for each in cells])


def traits_of(shares: Floats, members: Sequence[int]) -> list[Trait]:
    """The most marked first."""
    own, usual = shares[list(members)].mean(axis=0), shares.mean(axis=0)
    marks = (own - usual) / (shares.std(axis=0) + 1e-9)
    marks = np.where(np.isin(FIGURES, NOTICED_WHEN_RARE), abs(marks), marks)
    marked = (each for each in np.argsort(-marks)[:_MOST] if marks[each] > _NOTICEABLE)
    return [Trait(FIGURES[each], float(own[each]), float(usual[each])) for each in marked]


def name_from(traits: Sequence[Trait], taken: Sequence[Message]) -> Message:
    """The most marked trait and one more, as far as possible unlike the names that are taken."""
    if not traits:
        return message("cluster-plain")
    first, *others = (trait.name for trait in traits)
    names = [*(message("cluster-name", first=first, second=each) for each in others), first]
    return next((name for name in names if name not in taken), names[0])
