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


def copied_share(query: Tune, tune: Tune) -> float:
    """One less the edits a note that make the query's pitches from the tune's, in any key.

    It may start anywhere and jump, so an excerpt or another order of repeats is still a copy.
    """
    in_each_key = (tune.pitches + np.arange(12)[:, None]) % 12
    is_wrong = in_each_key != np.arange(12)[:, None, None]
    edits = np.zeros((12, len(tune) + 1), np.int64)  # by key, and by how far the tune has got
    for pitch in query.pitches % 12:
        edits = np.minimum(edits, edits.min(axis=1, keepdims=True) + _JUMP)
        edits[:, 1:] = np.minimum(edits[:, 1:], edits[:, :-1] + 1)
        paired = edits[:, :-1] + is_wrong[pitch]
        edits += 1
        edits[:, 1:] = np.minimum(edits[:, 1:], paired)
    return 1 - int(edits.min()) / len(query)


def with_remark(verdict: Verdict, query: Tune, template: Tune | None = None) -> Verdict:
    """A variation earns a warning only for a likeness that it did not get from its template."""
    nearest = [match.known for match in verdict.matches[:_LOOKED_AT]]
    if len(query) < FEWEST_NOTES or not nearest:
        return verdict
    shares = sorted(((copied_share(query, k.tune), k) for k in nearest), key=lambda pair: -pair[0])
    copied = [(round(100 * share), known) for share, known in shares if share >= NEARLY]
    if template is None:
        remarks = [message("family-known", title=k.title, percent=n) for n, k in copied]
        return replace(verdict, remark=next(iter(remarks), None))
    for percent, known in copied:
        if copied_share(template, known.tune) < NEARLY and _is_nearer(query, known.tune, template):
            warning = message("family-copy", title=known.title, percent=percent)
            return replace(verdict, remark=warning, is_warning=True)
    share, known = next(((s, k) for s, k in shares if s >= NEARLY or k is nearest[0]))
    if share >= NEARLY or copied_share(template, known.tune) >= NEARLY:
        remark = message("family-inherited", title=known.title, percent=round(100 * share))
        return replace(verdict, remark=remark)
    return verdict


def _is_nearer(query: Tune, tune: Tune, template: Tune) -> bool:
    return copied_share(query, tune) > copied_share(template, tune)
