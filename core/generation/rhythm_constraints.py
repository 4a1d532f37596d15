"""The constraints on a variation's durations.

Anchors are the notes whose onsets cannot move. They cut the tune into stretches of fixed length,
which keeps rests, phrases, repeats, changes of metre and key, and each occurrence in their places.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import pairwise
from math import lcm

from ..analysis.structure import Structure
from ..analysis.viewpoints import DURATION
from ..music.melody import Melody
from ..music.ticks import in_ticks
from .bonds import leaders
from .constraints import Constraints, Relation, Stretch
from .locks import held_slots, with_held
from .settings import GenerationSettings
from .template_relations import relations_of
from .tuplets import can_be_written
from .vocabulary import default_durations

LONGEST_STRETCH = 32  # notes; bounds the solver's tables where nothing else cuts the tune


def rhythm_constraints(
    template: Melody,
    structure: Structure,
    settings: GenerationSettings,
    base: Melody | None = None,
    echoes: tuple[Relation, ...] = (),
) -> Constraints:
    """`base` is what is varied, by default the template. `echoes` are further relations."""
    vocabulary = default_durations(template) if settings.durations is None else settings.durations
    relations = relations_of(template, structure, DURATION) + echoes
    return _constraints(base or template, vocabulary, relations, settings)


def _constraints(
    template: Melody,
    vocabulary: frozenset[Fraction],
    relations: tuple[Relation, ...],
    settings: GenerationSettings,
) -> Constraints:
    places = [template.place_in_bar(onset) for onset in template.onsets]
    lengths = {
        *vocabulary,
        *template.durations,
        *(position for _, position in places),
        *(change.value.bar_length for change in template.meters),
    }
    per_quarter = lcm(*(length.denominator for length in lengths))
    ticks = partial(in_ticks, per_quarter=per_quarter)
    durations = tuple(map(ticks, template.durations))
    bars = [(ticks(position), ticks(meter.bar_length)) for meter, position in places]
    irregular = [
        index
        for index, (position, bar_length) in enumerate(bars)
        if not can_be_written(position, durations[index], bar_length, per_quarter)
    ]
    held = held_slots(template, relations, settings)
    anchors = {
        *_musical_anchors(template),
        *(at + end for at in (*irregular, *held) for end in (0, 1)),
    }
    cuts = _cuts(anchors, [each for each in relations if each.viewpoint is DURATION], len(bars))
    stretches = tuple(
        Stretch(start, stop, sum(durations[start:stop]), _bar_number(template, start), *bars[start])
        for start, stop in pairwise(cuts)
    )
    allowed = with_held([frozenset(map(ticks, vocabulary))] * len(bars), durations, held, relations)
    return Constraints("duration", allowed, relations, stretches, per_quarter, durations)


def _bar_number(template: Melody, index: int) -> int:
    """An upbeat goes with the first full bar."""
    return max(1, bisect_right(template.barlines, template.onsets[index]) - (template.start > 0))


def _musical_anchors(template: Melody) -> Iterator[int]:
    for index, (note, rest) in enumerate(zip(template.notes, template.rests_after, strict=True)):
        if rest or note.ends_phrase:
            yield index + 1
    for time in _fixed_times(template):
        index = bisect_right(template.onsets, time) - 1
        if index >= 0 and time < template.onsets[index] + template.durations[index]:
            yield index
            if time > template.onsets[index]:
                yield index + 1  # a note that is held over the place stays as it is


def _fixed_times(template: Melody) -> Iterator[Fraction]:
    yield from (change.time for change in template.meters)
    yield from (change.time for change in template.keys)
    for leg in template.form.legs:
        yield leg.sung_start
        for sign in template.form.signs:
            if leg.written_start < sign.time < leg.written_end:
                yield leg.sung_start + sign.time - leg.written_start


def _cuts(anchors: set[int], relations: Sequence[Relation], size: int) -> list[int]:
    """The anchors, the ends of occurrences, and the same places in every other occurrence."""
    for relation in relations:
        anchors.update(relation.starts, (start + relation.length for start in relation.starts))
    for start, stop in pairwise(sorted({0, *anchors, size})):
        anchors.update(range(start, stop, LONGEST_STRETCH))
    leader_of = leaders(size + 1, relations, first_offset=1)
    anchored = {leader_of[index] for index in (*anchors, size)}
    return [index for index, leader in enumerate(leader_of) if leader in anchored]
