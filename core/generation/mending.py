"""Brings a line into keeping with pinned patterns that its notes don't bear out.

The rest of generation reads the form, and the places of the occurrences, from the mended line.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random

from ..analysis.structure import Pattern, Structure
from ..analysis.surface import Surface
from ..analysis.viewpoints import DURATION, PITCH, Viewpoint
from ..messages import DoinuError
from ..music.melody import Melody
from .constraints import Constraints, Line, Relation
from .network import SearchAbandoned
from .solver import Solver
from .template_relations import pattern_relations

RESTARTS = 2


def broken_pins(melody: Melody, structure: Structure, exact: Viewpoint) -> list[Relation]:
    """Those on the attribute of `exact`, which is the pitch or the duration viewpoint."""
    if not (pins := [each for each in pattern_relations(structure, exact) if each.is_pinned]):
        return []
    line = Surface.of(melody).durations if exact is DURATION else melody.pitches
    return [pin for pin in pins if not _holds(pin, line) or rests_differ(melody, pin)]


def as_met_by(structure: Structure, variation: Melody) -> Structure:
    """With the pins that the template doesn't bear out marked only if this doesn't either."""
    if all(pattern.borne_out for pattern in structure.by_label().values()):
        return structure
    broken = (
        pin for exact in (PITCH, DURATION) for pin in broken_pins(variation, structure, exact)
    )
    unmet = {pin.origin.values["label"] for pin in broken}

    def marked(patterns: Sequence[Pattern]) -> tuple[Pattern, ...]:
        return tuple(
            replace(each, borne_out=each.label not in unmet, children=marked(each.children))
            for each in patterns
        )

    return replace(
        structure, melodic=marked(structure.melodic), rhythmic=marked(structure.rhythmic)
    )


def rests_differ(melody: Melody, relation: Relation) -> bool:
    rests = {melody.rests_after[start : start + relation.length - 1] for start in relation.starts}
    return relation.viewpoint is DURATION and len(rests) > 1


def labels_of(relations: Iterable[Relation]) -> str:
    return ", ".join(str(each.origin.values["label"]) for each in relations)


def with_mended_pitches(
    constraints: Constraints, broken: Sequence[Relation], pulse: Callable[[], None]
) -> Constraints:
    """A note may keep a pitch that is no longer allowed, since only its form is wanted."""
    assert constraints.reference
    own = zip(constraints.allowed, constraints.reference, strict=True)
    lenient = tuple(each | {pitch} if len(each) > 1 else each for each, pitch in own)
    attempt = replace(constraints, allowed=lenient, largest_step=None)
    return replace(constraints, reference=mended([attempt], broken, pulse))


def mended(
    attempts: Iterable[Constraints], broken: Sequence[Relation], pulse: Callable[[], None]
) -> Line:
    """The line nearest to the reference, under the first of the constraints that leave one."""
    for constraints in attempts:
        with suppress(DoinuError):
            for line in _searches(Solver(constraints), pulse):
                return line
    # The settings may leave no line at all, and then the solver names the true cause.
    Solver(
        replace(constraints, relations=tuple(r for r in constraints.relations if r not in broken))
    )
    raise DoinuError(f"pin-needs-other-{constraints.attribute}", labels=labels_of(broken))


def _searches(solver: Solver, pulse: Callable[[], None]) -> Iterator[Line]:
    for restart in range(RESTARTS + 1):
        pulse()
        preferred = None if restart else solver.constraints.reference
        with suppress(SearchAbandoned):
            yield from solver.solutions(Random(restart), preferred, nearest=True)
            return


def _holds(relation: Relation, line: Sequence[int]) -> bool:
    values = relation.viewpoint.sequence([line[s : s + relation.length] for s in relation.starts])
    return bool((values == values[0]).all())
