"""The form of a kern file, from its repeat barlines and its list of sections.

Kern has no brackets for endings. It labels sections and lists their order: `*>[A,A1,A,A2,B]`.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from ...music.form import STRAIGHT_THROUGH, Form, Sign, SignKind
from ...music.unfolding import Stretch, form_of, form_of_sections

_ENDING = re.compile(r"(.+)([1-9])")


def kern_form(
    repeats: Sequence[Sign], labels: Mapping[Fraction, str], order: Sequence[str], length: Fraction
) -> Form:
    """The list decides the route. Signs are kept where they give that same route."""
    starts = [start for start in labels if start < length]
    ends = [*starts, length][1:]
    spans = {labels[start]: (start, end) for start, end in zip(starts, ends, strict=True)}
    signs = [*repeats, *_endings(spans, repeats)]
    if not order or not spans.keys() >= set(order):
        return form_of(signs, length)
    listed = form_of_sections([(Fraction(0), starts[0]), *(spans[label] for label in order)])
    if len(listed.legs) == 1 and listed.legs[0].length == length:
        return STRAIGHT_THROUGH
    last = listed.legs[-1].written_end
    da_capo = [Sign(last, SignKind.FINE), Sign(length, SignKind.DA_CAPO)]
    forms = (form_of(candidate, length) for candidate in (signs, signs + da_capo))
    return next((form for form in forms if form.legs == listed.legs), listed)


def _endings(spans: Mapping[str, Stretch], repeats: Sequence[Sign]) -> Iterator[Sign]:
    """Sections A1, A2 after a section A, where the first ends in a repeat."""
    repeat_ends = {sign.time for sign in repeats if sign.kind is SignKind.END_REPEAT}
    for label, (start, end) in spans.items():
        ending = _ENDING.fullmatch(label)
        first = spans.get(f"{ending[1]}1") if ending else None
        if ending and ending[1] in spans and first and first[1] in repeat_ends:
            yield Sign(start, SignKind.START_ENDING, (int(ending[2]),))
            yield Sign(end, SignKind.END_ENDING)
