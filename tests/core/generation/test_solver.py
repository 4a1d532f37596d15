from itertools import product
from random import Random

import pytest

from doinu.core.analysis.viewpoints import DURATION, DURATION_CONTOUR, INTERVAL, MELODIC, PITCH
from doinu.core.generation.constraints import Constraints, Relation, Stretch
from doinu.core.generation.solver import Solver
from doinu.core.generation.tuplets import can_be_written
from doinu.core.messages import DoinuError, message
from doinu.gui.wording import word


def relation(viewpoint, starts, length):
    return Relation(viewpoint, starts, length, message("pattern", label="A"))


def keeps(line, each):
    spans = (line[start : start + each.length] for start in each.starts)
    return len({tuple(each.viewpoint.sequence(span)) for span in spans}) == 1


def all_solutions(constraints):
    try:
        return sorted(Solver(constraints).solutions(Random(0)))
    except DoinuError:
        return []


@pytest.mark.parametrize("seed", range(40))
def test_pitch_solutions_equal_brute_force_even_where_spans_overlap(seed):
    random = Random(seed)
    allowed = tuple(frozenset(random.sample([60, 62, 64, 67, 72], 3)) for _ in range(6))
    relations = tuple(
        relation(random.choice(MELODIC), tuple(random.sample(range(4), 2)), random.randint(2, 3))
        for _ in range(2)
    )
    expected = [line for line in product(*allowed) if all(keeps(line, r) for r in relations)]
    assert all_solutions(Constraints("pitch", allowed, relations)) == sorted(expected)


@pytest.mark.parametrize("viewpoint", [DURATION, DURATION_CONTOUR])
def test_rhythm_solutions_equal_brute_force(viewpoint):
    allowed = (frozenset({1, 2, 3, 4}),) * 6
    related = relation(viewpoint, (0, 3), 2)
    stretches = (Stretch(0, 3, 6, 1, 0, 8), Stretch(3, 6, 8, 1, 6, 8))
    expected = [
        line
        for line in product(*allowed)
        if sum(line[:3]) == 6 and sum(line[3:]) == 8 and keeps(line, related)
    ]
    assert expected
    assert all_solutions(Constraints("duration", allowed, (related,), stretches, 2)) == expected


def test_triplets_move_only_as_whole_groups():
    allowed = (frozenset({1, 3}),) * 4
    constraints = Constraints("duration", allowed, (), (Stretch(0, 4, 6, 1, 0, 6),), 3)
    assert all_solutions(constraints) == [(1, 1, 1, 3), (3, 1, 1, 1)]


def test_a_triplet_cannot_cross_a_barline():
    assert can_be_written(4, 2, 12, 3)
    assert not can_be_written(8, 2, 9, 3)


def test_a_conflict_names_its_pattern():
    allowed = tuple(map(frozenset, ({60}, {62}, {60}, {64})))
    with pytest.raises(DoinuError) as refusal:
        Solver(Constraints("pitch", allowed, (relation(INTERVAL, (0, 2), 2),)))
    assert "pattern A" in word(refusal.value.message)


def test_a_reference_that_breaks_the_constraints_is_followed_as_far_as_it_can_be():
    allowed = (frozenset({60, 62, 64, 65}),) * 5
    solver = Solver(Constraints("pitch", allowed, (relation(PITCH, (0, 2), 2),)))
    assert solver.first_solution(Random(0), (60, 62, 64, 65, 64)) == (60, 62, 60, 62, 64)
