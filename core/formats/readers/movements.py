"""A file may run several movements together. A da capo belongs to its own."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from ...music.form import Form, Sign, SignKind
from ...music.piece import Bar
from ...music.unfolding import form_of, form_of_sections

_GOALS = (SignKind.FINE, SignKind.TO_CODA)


def form_by_movement(signs: Sequence[Sign], bars: Sequence[Bar], length: Fraction) -> Form:
    """A movement starts where the bar numbers do."""
    da_capos = {sign.time for sign in signs if sign.kind is SignKind.DA_CAPO}
    numbered = [(bar.number, bar.start) for bar in bars if bar.number is not None]
    starts = {start for (old, _), (new, start) in pairwise(numbered) if new <= 1 < old}
    goals = [sign.time for sign in signs if sign.kind in _GOALS]
    for previous, jump in pairwise((Fraction(0), *sorted(da_capos))):
        # A trio may be numbered afresh, and still lead back to its minuet.
        goal = max((time for time in goals if previous < time <= jump), default=jump)
        starts = {start for start in starts if not goal <= start < jump}
    if not da_capos or not starts:
        return form_of(signs, length)
    return form_of_sections(pairwise((Fraction(0), *sorted(starts), length)), signs)
