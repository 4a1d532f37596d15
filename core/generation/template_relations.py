"""The relations that a template's structure and repeats impose on its variations."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby

from ..analysis.structure import Structure
from ..analysis.viewpoints import Viewpoint, linked_viewpoints
from ..messages import message
from ..music.melody import Melody
from .constraints import Relation


def relations_of(template: Melody, structure: Structure, exact: Viewpoint) -> tuple[Relation, ...]:
    """Those on the attribute of `exact`, which is the pitch or the duration viewpoint."""
    return (*pattern_relations(structure, exact), *_repeated_passes(template, exact))


def pattern_relations(structure: Structure, exact: Viewpoint) -> Iterator[Relation]:
    return (
        Relation(
            viewpoint,
            tuple(start for start, _ in pattern.occurrences),
            pattern.length,
            message("pattern", label=label),
            pattern.pinned,
        )
        for label, pattern in structure.by_label().items()
        for viewpoint in linked_viewpoints(pattern.viewpoint)
        if viewpoint.attribute == exact.attribute
    )


def _repeated_passes(template: Melody, exact: Viewpoint) -> Iterator[Relation]:
    if not template.form.legs:
        return
    values = template.pitches if exact.attribute == "pitch" else template.durations
    first_sung: dict[tuple[Fraction, object], int] = {}
    distances = []
    for index, (onset, value) in enumerate(zip(template.onsets, values, strict=True)):
        # A note that is tied into different endings lasts differently in each pass.
        written = template.form.written_time(onset), value
        distances.append(index - first_sung.setdefault(written, index))
    start = 0
    for distance, run in groupby(distances):
        length = len(list(run))
        if distance:
            yield Relation(exact, (start - distance, start), length, message("repeat"))
        start += length
