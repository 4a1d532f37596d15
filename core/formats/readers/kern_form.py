"""The form of a kern file, from its repeat barlines and its list of sections.

Kern has no brackets for endings. It labels sections and lists their order: `*>[A,A1,A,A2,B]`.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from ...music.form import Form, Sign, SignKind
from ...music.unfolding import Stretch, form_of, form_of_route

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
    route = [(Fraction(0), starts[0]), *(spans[label] for label in order)]
    da_capo = [Sign(route[-1][1], SignKind.FINE), Sign(length, SignKind.DA_CAPO)]
    return form_of_route(route, length, signs, signs + da_capo)


def _endings(spans: Mapping[str, Stretch], repeats: Sequence[Sign]) -> Iterator[Sign]:
    """Sections A1, A2 after a section A, where the first ends in a repeat."""
    repeat_ends = {sign.time for sign in repeats if sign.kind is SignKind.END_REPEAT}
    for label, (start, end) in spans.items():
        ending = _ENDING.fullmatch(label)
        first = spans.get(f"{ending[1]}1") if ending else None
        if ending and ending[1] in spans and first and first[1] in repeat_ends:
            yield Sign(start, SignKind.START_ENDING, (int(ending[2]),))
            yield Sign(end, SignKind.END_ENDING)
