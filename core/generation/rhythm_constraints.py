"""The constraints on a variation's durations.

Anchors are the notes whose onsets cannot move. They cut the tune into stretches of fixed length,
which keeps rests, phrases, repeats, changes of metre and key, and each occurrence in their places.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import pairwise
from math import lcm

from ..analysis.structure import Structure
from ..analysis.viewpoints import DURATION
from ..messages import DoinuError
from ..music.melody import Melody
from ..music.ticks import in_ticks
from .bonds import leaders
from .constraints import Constraints, Relation, Stretch
from .locks import held_slots, with_held
from .mending import labels_of, mended, rests_differ
from .settings import GenerationSettings
from .template_relations import relations_of
from .tuplets import can_be_written
from .vocabulary import default_durations

LONGEST_STRETCH = 32  # notes; bounds the solver's tables where nothing else cuts the tune
FINEST_TICK = 2**32  # of a quarter note, so that any time fits in an array
# How far from a broken relation the occurrences may move, in notes. At first none does.
_REACHES = (None, 0, 2, 4, 8, 16, LONGEST_STRETCH)


def rhythm_constraints(
    template: Melody,
    structure: Structure,
    settings: GenerationSettings,
    base: Melody | None = None,
    echoes: tuple[Relation, ...] = (),
) -> Constraints:
    """`base` is what is varied, by default the template. `echoes` are further relations."""
    relations = relations_of(template, structure, DURATION) + echoes
    vocabulary = _vocabulary(template, settings)
    return _constraints(base or template, vocabulary, relations, settings, _mirrored_cuts)


def mended_durations(
    template: Melody,
    structure: Structure,
    settings: GenerationSettings,
    base: Melody,
    broken: Sequence[Relation],
    pulse: Callable[[], None],
) -> list[Fraction]:
    """The rhythm nearest to the base's in which the broken relations hold.

    Passages of different lengths take time from their neighbours, from as few as will do.
    """
    if unlike := [each for each in broken if rests_differ(base, each)]:
        raise DoinuError("pin-has-other-rests", labels=labels_of(unlike))
    relations = relations_of(template, structure, DURATION)
    counterpart = leaders(len(base.notes), relations)
    at_odds = {counterpart[s + at] for r in broken for s in r.starts for at in range(r.length)}
    moving = [slot for slot, first in enumerate(counterpart) if first in at_odds]

    def cuts(
        reach: int | None, anchors: set[int], exact: Sequence[Relation], size: int
    ) -> list[int]:
        near = () if reach is None else range(-reach, reach + 2)
        loose = {slot + step for slot in moving for step in near}
        return sorted({0, size, *anchors, *_plain_cuts(anchors, exact, size) - loose})

    vocabulary = _vocabulary(template, settings)
    attempts = [
        _constraints(base, vocabulary, relations, settings, partial(cuts, reach))
        for reach in _REACHES
    ]
    line = mended({each.stretches: each for each in attempts}.values(), broken, pulse)
    return [Fraction(ticks, attempts[0].ticks_per_quarter) for ticks in line]


def _vocabulary(template: Melody, settings: GenerationSettings) -> frozenset[Fraction]:
    return default_durations(template) if settings.durations is None else settings.durations


def _constraints(
    template: Melody,
    vocabulary: frozenset[Fraction],
    relations: tuple[Relation, ...],
    settings: GenerationSettings,
    cut: Callable[[set[int], Sequence[Relation], int], list[int]],
) -> Constraints:
    places = [template.place_in_bar(onset) for onset in template.onsets]
    lengths = {
        *vocabulary,
        *template.durations,
        *(position for _, position in places),
        *(change.value.bar_length for change in template.meters),
    }
    per_quarter = lcm(*(length.denominator for length in lengths))
    if per_quarter > FINEST_TICK:
        raise DoinuError("rhythm-too-fine")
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
    cuts = cut(anchors, [each for each in relations if each.viewpoint is DURATION], len(bars))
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


def _plain_cuts(anchors: set[int], relations: Sequence[Relation], size: int) -> set[int]:
    """The anchors, the ends of occurrences, and enough more to keep the stretches short."""
    cuts = {0, size, *anchors}
    for relation in relations:
        cuts.update(relation.starts, (start + relation.length for start in relation.starts))
    for start, stop in pairwise(sorted(cuts)):
        cuts.update(range(start, stop, LONGEST_STRETCH))
    return cuts


def _mirrored_cuts(anchors: set[int], relations: Sequence[Relation], size: int) -> list[int]:
    """The plain ones, and the same places in every other occurrence."""
    leader_of = leaders(size + 1, relations, first_offset=1)
    anchored = {leader_of[index] for index in _plain_cuts(anchors, relations, size)}
    return [index for index, leader in enumerate(leader_of) if leader in anchored]
