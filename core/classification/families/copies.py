"""Whether a melody is nearly an existing tune."""

from dataclasses import replace

import numpy as np

from ...messages import message
from .tune import Tune
from .verdict import Verdict

NEARLY = 0.85  # the share of a melody's notes that must follow the tune; see benchmarks/families.py
FEWEST_NOTES = 20  # fewer are found somewhere by chance
_LOOKED_AT = 8  # of the nearest tunes
_JUMP = 3  # edits, to go on from elsewhere in the tune


def copied_share(query: Tune, tune: Tune, least: float = 0) -> float:
    """One less the edits a note that make the query's pitches from the tune's, in any key.

    It may start anywhere and jump, so an excerpt or another order of repeats is still a copy.
    A share below `least` is given up early, as 0.
    """
    in_each_key = (tune.pitches + np.arange(12)[:, None]) % 12
    is_wrong = (in_each_key != np.arange(12)[:, None, None]).astype(np.int16)
    edits = np.zeros((12, len(tune) + 1), np.int16)  # by key, and by how far the tune has got
    fewest, share = edits[:, :1], 1.0
    for pitch in query.pitches % 12:
        edits = np.minimum(edits, fewest + _JUMP)
        edits[:, 1:] = np.minimum(edits[:, 1:], edits[:, :-1] + 1)
        paired = edits[:, :-1] + is_wrong[pitch]
        edits += 1
        edits[:, 1:] = np.minimum(edits[:, 1:], paired)
        fewest = edits.min(axis=1, keepdims=True)
        if (share := 1 - int(fewest.min()) / len(query)) < least:
            return 0
    return share


def with_remark(verdict: Verdict, query: Tune, template: Tune | None = None) -> Verdict:
    """A variation earns a warning only for a likeness that it did not get from its template."""
    nearest = [match.known for match in verdict.matches[:_LOOKED_AT]]
    if len(query) < FEWEST_NOTES or not nearest:
        return verdict
    shares = [(copied_share(query, known.tune, NEARLY), known) for known in nearest]
    copied = sorted((pair for pair in shares if pair[0]), key=lambda pair: -pair[0])
    for share, known in copied:
        values = {"title": known.title, "percent": round(100 * share)}
        if template is None:
            return replace(verdict, remark=message("family-known", **values))
        if not copied_share(template, known.tune, NEARLY):
            return replace(verdict, remark=message("family-copy", **values), is_warning=True)
    known = copied[0][1] if copied else nearest[0]
    if template and copied_share(template, known.tune, NEARLY):
        percent = round(100 * copied_share(query, known.tune))
        remark = message("family-inherited", title=known.title, percent=percent)
        return replace(verdict, remark=remark)
    return verdict
