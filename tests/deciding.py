"""A user who makes random decisions on a structure, for tests."""

from contextlib import suppress

from doinu.core.analysis.analyse import analyse
from doinu.core.analysis.decisions import NO_DECISIONS
from doinu.core.analysis.revising import Revision
from doinu.core.analysis.settings import AnalysisSettings
from doinu.core.messages import DoinuError

RELATIONS = ("pitch", "int", "intpc", "5pc", "3pc", "dur", "dur", "dur", "3pc+d3pc")
DEFAULTS = AnalysisSettings()


def revision(melody, decisions=NO_DECISIONS, settings=DEFAULTS):
    return Revision(melody, analyse(melody, settings, decisions), decisions)


def randomly_revised(melody, random, steps):
    now = revision(melody)
    while steps:
        with suppress(DoinuError):
            now = revision(melody, _any_change(now, random))
            steps -= 1
    return now


def _any_change(now, random):
    size, length = len(now.melody.notes), random.randint(2, 8)
    if not now.patterns or random.random() < 0.5:
        starts = sorted(random.sample(range(size - length + 1), random.choice((2, 2, 3))))
        return now.declared([(at, at + length) for at in starts], random.choice(RELATIONS))
    label, pattern = random.choice(list(now.patterns.items()))
    changes = (
        lambda: now.pinned(label),
        lambda: now.rejected(label),
        lambda: now.renamed(label, f"figure {random.randrange(99)}"),
        lambda: now.related_by(label, random.choice(RELATIONS)),
        lambda: now.resized(label, random.randint(-2, 2), random.randint(-2, 2)),
        lambda: now.with_occurrences(label, [random.randrange(size)]),
        lambda: now.without_occurrence(label, random.choice(pattern.occurrences)),
    )
    return random.choice(changes)()
