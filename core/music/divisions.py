"""Bars that a file writes in two parts, as where the second strain of a reel takes its upbeat."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from .melody import Melody
from .piece import Bar


def with_divisions(melody: Melody, sung_bars: Sequence[Bar], shift: Fraction) -> Melody:
    """`shift` is how much later the melody's clock runs than that of the bars."""
    form = melody.form
    whole_bars = set(pairwise((*melody.barlines, melody.end)))
    divisions = {
        form.written_time(second.start + shift)
        for first, second in pairwise(sung_bars)
        if (first.start + shift, second.start + second.length + shift) in whole_bars
    }
    divisions -= {melody.start, *(sign.time for sign in form.signs)}
    divisions -= {form.written_time(time) for time in melody.barlines}
    return replace(melody, form=replace(form, divisions=tuple(sorted(divisions))))
