"""Where a free note, or a copy of it, meets notes that are already settled."""

from typing import NamedTuple

import numpy as np

from ...analysis.viewpoints import LARGEST_STEP, Ints
from ...styles.chooser import Floats
from ..plan import FROM_THE_START, Plan

WIDEST_GAP = 3  # notes
MOST_SEAMS = 4
NATS_A_SEMITONE = 0.3


class Seam(NamedTuple):
    copy: int  # the free slot or one of its copies
    other: int  # a settled slot: the next one within the widest gap, or the one just before


def seams_of(plan: Plan) -> dict[int, list[Seam]]:
    """For each free slot, tightest first. The step from the slot before it is no seam."""
    settled, shift = plan.settled_by.tolist(), plan.shift.tolist()

    def relation(copy: int, other: int) -> tuple[int, int, int]:
        """Equal for seams that must sound alike."""
        source = -1 - other if settled[other] == FROM_THE_START else settled[other]
        return source, shift[other] - shift[copy], other - copy

    found = {}
    for slot in plan.free.tolist():
        seams: dict[tuple[int, int, int], Seam] = {}
        for copy in plan.copies[slot]:
            ahead = range(copy + 1, min(copy + WIDEST_GAP + 1, plan.size))
            known = [other for other in ahead if settled[other] < slot][:1]
            for other in (*known, *([copy - 1] if copy and settled[copy - 1] < slot else ())):
                seams.setdefault(relation(copy, other), Seam(copy, other))
        if slot:
            seams.pop(relation(slot, slot - 1), None)
        found[slot] = sorted(seams.values(), key=lambda seam: abs(seam.other - seam.copy))
    return found


class Roughness:
    """A penalty for meeting settled notes by a wider leap than the template does.

    The network has only seen tunes that were already heading for what comes next, so by itself it
    steers too late.
    """

    def __init__(self, plan: Plan) -> None:
        self._plan, self._seams = plan, seams_of(plan)

    def __call__(self, lines: Ints, slot: int) -> Floats:
        plan, reference = self._plan, self._plan.solver.constraints.reference
        total = np.zeros((len(lines), len(plan.values)), np.float32)
        for copy, other in self._seams[slot][:MOST_SEAMS]:
            own = abs(reference[copy] - reference[other]) if reference else 0
            allowance = max(own, LARGEST_STEP * abs(other - copy))
            leaps = abs(plan.values + plan.shift[copy] - lines[:, other, None])
            total += NATS_A_SEMITONE * np.maximum(leaps - allowance, 0)
        return total
