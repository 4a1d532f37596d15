"""Keeps a template's form beyond its relations: what differs stays different."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from random import Random

from ..analysis.structure import SHORTEST_PATTERN, Structure, is_rhythmic
from ..analysis.viewpoints import DURATION, INTERVAL, PITCH
from ..messages import DoinuError, message
from ..music.melody import Melody, Span
from .constraints import Constraints, Contrast, Line, Relation, Shift
from .solver import Solver

NEAREST_RIVALS = 8  # a passage is kept apart from this many later ones of its length
SHORTEST_PASSAGE = 3  # notes
OWN_SHIFT_BONUS = 1.6
USUAL_SHIFTS = (7, -7, 5, -5, 2, -2, 12, -12, 3, -3, 4, -4)


def solver_with_form(constraints: Constraints, template: Melody, structure: Structure) -> Solver:
    """The form is that of the constraints' reference line."""
    line = constraints.reference
    assert line
    relevant = Structure(structure.melodic) if constraints.attribute == "pitch" else structure
    occurrences = [pattern.occurrences for pattern in relevant.by_label().values()]
    phrase_of = [span for span in template.phrases for _ in range(*span)]
    groups = [
        [span for spans in occurrences for span in spans],
        template.phrases,
        *(pair for spans in occurrences for pair in _widened(spans, phrase_of)),
    ]
    contrasts = tuple(contrast for spans in groups for contrast in _contrasts(spans, line))
    if constraints.attribute == "duration":
        return Solver(replace(constraints, contrasts=contrasts))
    relations = (*constraints.relations, *_exact_repeats(constraints.relations, line, structure))
    shifts = tuple(_shifts(relations, line))
    return _with_shifts(replace(constraints, relations=relations, contrasts=contrasts), shifts)


def with_same_final(solver: Solver) -> Solver:
    """Ends on the reference's last pitch if it can, so that the sampler knows where it is going."""
    return if_solvable(_ending_alike(solver.constraints)) or solver


def _ending_alike(constraints: Constraints) -> Constraints:
    assert constraints.reference
    final, (*others, last) = constraints.reference[-1], constraints.allowed
    alike = [pitch for pitch in sorted(last) if (pitch - final) % 12 == 0]
    nearest = frozenset(sorted(alike, key=lambda pitch: abs(pitch - final))[:1])
    return replace(constraints, allowed=(*others, nearest or last))


def rhythmic_echoes(melody: Melody, structure: Structure) -> tuple[Relation, ...]:
    """Phrases, and occurrences of a melodic pattern, that have one rhythm go on having one."""
    patterns = Structure(structure.melodic).by_label().values()
    relations = []
    for spans in (melody.phrases, *(pattern.occurrences for pattern in patterns)):
        alike: dict[tuple[int, object, object, object, object], list[int]] = defaultdict(list)
        for start, stop in spans:
            place = melody.place_in_bar(melody.onsets[start])
            alike[
                stop - start,
                place,
                melody.durations[start:stop],
                melody.rests_after[start : stop - 1],
                _rejected_in(structure, start, stop, rhythmic=True),
            ].append(start)
        relations += [
            Relation(
                DURATION,
                tuple(starts),
                length,
                message("passages", first=starts[0] + 1, second=starts[1] + 1),
            )
            for (length, *_), starts in alike.items()
            if len(starts) > 1
        ]
    return tuple(relations)


def _rejected_in(
    structure: Structure, start: int, stop: int, *, rhythmic: bool
) -> tuple[Span, ...]:
    """The rejected passages there. Binding spans that differ in them would undo the rejection."""
    return tuple(
        (first, last)
        for pattern in structure.rejected
        if is_rhythmic(pattern.viewpoint) == rhythmic
        for first, last in pattern.occurrences
        if min(stop, last) - max(start, first) >= SHORTEST_PATTERN
    )


def _widened(occurrences: Sequence[Span], phrase_of: Sequence[Span]) -> Iterator[tuple[Span, Span]]:
    """Occurrences with the rest of their phrases, which is what tells A' from A."""
    for one, other in pairwise(occurrences):
        before = min(start - phrase_of[start][0] for start, _ in (one, other))
        after = min(phrase_of[stop - 1][1] - stop for _, stop in (one, other))
        if before or after:
            yield (one[0] - before, one[1] + after), (other[0] - before, other[1] + after)


def _contrasts(spans: Sequence[Span], line: Line) -> Iterator[Contrast]:
    by_length: dict[int, dict[Line, list[int]]] = defaultdict(lambda: defaultdict(list))
    for start, stop in sorted(set(spans)):
        if stop - start >= SHORTEST_PASSAGE:
            by_length[stop - start][line[start:stop]].append(start)
    for length, alike in by_length.items():
        kinds = list(alike.values())
        for index, starts in enumerate(kinds):
            for rivals in kinds[index + 1 : index + 1 + NEAREST_RIVALS]:
                # Passages that are equal by chance are not bound together, so each needs its own.
                for first in starts[:2]:
                    for second in rivals[:2]:
                        origin = message("passages", first=first + 1, second=second + 1)
                        yield Contrast((first, second), length, origin)


def _exact_repeats(
    relations: Sequence[Relation], line: Line, structure: Structure
) -> Iterator[Relation]:
    """Among the occurrences of a looser pattern, those that are equal stay equal."""
    for relation in relations:
        if relation.viewpoint is not PITCH and not _is_loosened(relation, line):
            alike: dict[object, list[int]] = defaultdict(list)
            for start in relation.starts:
                stop = start + relation.length
                rejected = _rejected_in(structure, start, stop, rhythmic=False)
                alike[line[start:stop], rejected].append(start)
            for starts in alike.values():
                if len(starts) > 1:
                    yield replace(relation, viewpoint=PITCH, starts=tuple(starts))


def _is_loosened(relation: Relation, line: Line) -> bool:
    """Whether the user asks less of passages that are equal, so that they may differ."""
    passages = {line[start : start + relation.length] for start in relation.starts}
    return relation.is_pinned and len(passages) == 1


def _shifts(relations: Sequence[Relation], line: Line) -> Iterator[Shift]:
    for relation in relations:
        if relation.viewpoint is INTERVAL and _is_loosened(relation, line):
            source, target, *_ = relation.starts
            yield Shift(source, target, relation.length, USUAL_SHIFTS[0], relation.origin)
        elif relation.viewpoint is INTERVAL:
            first, *others = {line[start]: start for start in relation.starts[::-1]}.values()
            for start in others:
                yield Shift(
                    first, start, relation.length, line[start] - line[first], relation.origin
                )


def _with_shifts(constraints: Constraints, shifts: tuple[Shift, ...]) -> Solver:
    """A transposition keeps its interval or, where the pitches allowed hinder it, takes another."""
    if not shifts:
        return Solver(constraints)
    with suppress(DoinuError):
        solver = Solver(replace(constraints, shifts=shifts))
        if solver.accepts(constraints.reference or ()):
            return solver
    pitches = frozenset().union(*set(constraints.allowed))
    options = [_roomiest(shift, pitches) for shift in shifts]
    # A shift must leave room for the template's ending too.
    chosen = _ending_alike(constraints)
    if solver_of_firsts := if_solvable(replace(chosen, shifts=tuple(each[0] for each in options))):
        chosen = solver_of_firsts.constraints
    else:
        for alternatives in options:
            tries = (replace(chosen, shifts=(*chosen.shifts, each)) for each in alternatives)
            solvable = (t for t in tries if if_solvable(replace(t, contrasts=tuple(_about(t)))))
            chosen = next(solvable, chosen)
    return if_solvable(replace(constraints, shifts=chosen.shifts)) or Solver(constraints)


def _roomiest(shift: Shift, pitches: frozenset[int]) -> list[Shift]:
    """The intervals to try, by how many pitches they leave; its own has a head start."""

    def room(semitones: int) -> float:
        count = sum(pitch + semitones in pitches for pitch in pitches)
        return count * (OWN_SHIFT_BONUS if semitones == shift.semitones else 1)

    ranked = sorted(dict.fromkeys((shift.semitones, *USUAL_SHIFTS)), key=room, reverse=True)
    return [replace(shift, semitones=semitones) for semitones in ranked]


def _about(constraints: Constraints) -> Iterator[Contrast]:
    """The contrasts between the spans that have been given their shifts."""
    ends = {
        (each.length, start) for each in constraints.shifts for start in (each.source, each.target)
    }
    for contrast in constraints.contrasts:
        if all((contrast.length, start) in ends for start in contrast.starts):
            yield contrast


def if_solvable(constraints: Constraints) -> Solver | None:
    try:
        solver = Solver(constraints)
        if not (constraints.reference and solver.accepts(constraints.reference)):
            solver.first_solution(Random(0), restarts=2)
    except DoinuError:
        return None
    return solver
