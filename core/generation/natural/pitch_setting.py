"""What the pitch network is told of a slot's setting, which no choice of pitch affects."""

import numpy as np

from ...analysis.viewpoints import Ints
from ..plan import Plan
from .encoding import Feature, octaves
from .places import OTHER_METER, Places, near
from .seams import seams_of


def traits(places: Places) -> list[tuple[Ints, int, float]]:
    """What makes an earlier place a likely model for this one, pitches aside."""
    return [
        (places.position, 0, 1.3),
        (places.into_phrase, 0, 0.9),
        (places.to_phrase_end, 0, 0.5),
        (places.phrase % 2, 0, 0.2),
        *((places.duration, offset, 0.3) for offset in (-2, -1, 0, 1, 2, 3)),
    ]


def seam_table(places: Places, plan: Plan | None, slots: Ints) -> Ints:
    """For each slot's two tightest seams: the other slot, the copy's shift, its way and kind."""
    table = np.zeros((4, 2, len(slots)), int)
    table[0] = places.size
    if plan is None:
        return table
    for row, seams in enumerate(seams_of(plan).values()):
        for rank, (copy, other) in enumerate(seams[:2]):
            kind = _kind_of_seam(places, copy, other)
            table[:, rank, row] = other, plan.shift[copy], 1 if copy > other else -1, kind
    return table


def _kind_of_seam(places: Places, copy: int, other: int) -> int:
    """1 within a phrase, 2 between phrases, 3 into a cadence, and 4 or 5 across a gap."""
    later, gap = max(copy, other), abs(other - copy)
    if gap > 1:
        return 2 + gap
    if places.into_phrase[later] == 0:
        return 2
    return 3 if places.to_phrase_end[later] == 0 else 1


def models_ahead(plan: Plan | None, slots: Ints, size: int) -> list[Ints]:
    """For each of the next three notes, the two notes whose contour it must follow."""
    pairs = np.full((size + 3, 2), size)
    for slot, (model, _) in plan.models.items() if plan else ():
        pairs[slot] = model
    return [pairs[slots + ahead, end] for ahead in (1, 2, 3) for end in (0, 1)]


def place_features(places: Places, slots: Ints) -> list[Feature]:
    lengths = octaves(places.duration / np.median(places.duration), 2)
    eighth_of_bar = 8 * places.position // places.bar
    return [
        *((near(lengths, slots + offset, -5), -5, 5) for offset in (-2, -1, 0, 1, 2)),
        *((near(places.level, slots + offset, 6), 0, 6) for offset in (-1, 0, 1, 2)),
        *((near(places.rest_after, slots + offset, 0), 0, 1) for offset in (-1, 0)),
        (octaves(places.duration / places.beat, 2)[slots], -6, 4),
        ((8 * places.meter + eighth_of_bar)[slots], 0, 8 * OTHER_METER + 7),
        (places.mode[slots], -1, 5),
        (places.into_phrase[slots], 0, 10),
        (places.to_phrase_end[slots], 0, 10),
        (places.phrase[slots], 0, 7),
        (places.phrases_left[slots], 0, 6),
        (12 * slots // places.size, 0, 11),
        (places.size - 1 - slots, 0, 12),
        (octaves(places.size, 2), 8, 15),
    ]


def form_features(places: Places, plan: Plan | None, slots: Ints, last_copy: Ints) -> list[Feature]:
    """Where the note will be heard again, and how much else is still to be chosen."""
    follows_copy = np.diff(slots, prepend=-1) > 1
    rows = np.arange(len(slots))
    since_copy = rows - np.maximum.accumulate(np.where(follows_copy, rows, -9))
    return [
        ([len(plan.copies[slot]) for slot in slots] if plan else 0, 0, 5),
        (plan.is_imitated[slots] if plan else 0, 0, 1),
        (since_copy, 0, 4),
        (np.diff(last_copy, prepend=-1) == 1, 0, 1),
        (np.diff(last_copy, append=places.size) == 1, 0, 1),
        (places.size - 1 - last_copy, 0, 12),
        (places.to_phrase_end[last_copy], 0, 6),
        (places.phrases_left[last_copy], 0, 4),
        (8 * last_copy // places.size, 0, 7),
        (octaves(len(slots) - rows, 2), 0, 12),
    ]
