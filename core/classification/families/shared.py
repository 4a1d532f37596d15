"""The patterns that two tunes share, as they are shown."""

import numpy as np

from .covering import Coverer, SharedPattern
from .method import Covering
from .tune import Tune
from .verdict import Known, Verdict

# The default is explained by these, which need no key and no phrase marks.
_OF_ALIGNMENT = Covering(("int",))
_FEWEST_NOTES = 4  # shorter patterns add to a covering's score, but would hide the others
_OF_ONE_NOTE = {"intref", "phrpos"}


def shared_patterns(
    query: Tune, known: Known, verdict: Verdict, method: Covering | None
) -> list[SharedPattern]:
    """In the query's order. The verdict's tunes say which values are rare."""
    tune = known.tune
    tunes = [tune, *(match.known.tune for match in verdict.matches)]
    found = Coverer(tunes, method or _OF_ALIGNMENT).patterns(query, 0)
    patterns: list[SharedPattern] = []
    free = np.ones(len(query), bool), np.ones(len(tune), bool)
    for each in found:
        # A pattern of intervals takes in the note before it, and a note is drawn in one pattern.
        first = 0 if set(each.viewpoint.split("+")) <= _OF_ONE_NOTE else -1
        steps = np.arange(first, each.length)
        steps = steps[free[0][each.start + steps] & free[1][each.other_start + steps]]
        if len(steps) >= _FEWEST_NOTES:
            start, other_start = each.start + int(steps[0]), each.other_start + int(steps[0])
            free[0][each.start + steps] = free[1][each.other_start + steps] = False
            is_exact = each.viewpoint == "int" and query.pitches[start] == tune.pitches[other_start]
            viewpoint = "pitch" if is_exact else each.viewpoint
            patterns.append(SharedPattern(viewpoint, start, other_start, len(steps), each.interest))
    return sorted(patterns, key=lambda each: each.start)
