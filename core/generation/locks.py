"""Which notes must stay as they are."""

from collections.abc import Sequence

from ..music.melody import Melody
from .bonds import leaders
from .constraints import Relation
from .settings import GenerationSettings


def held_slots(
    melody: Melody, relations: Sequence[Relation], settings: GenerationSettings
) -> set[int]:
    """The locked notes, and those outside the selection that no relation ties to it."""
    ids = [note.id for note in melody.notes]
    held = {slot for slot, each in enumerate(ids) if each in settings.locked}
    if settings.selection is not None:
        counterpart = leaders(len(ids), relations)
        chosen = {counterpart[slot] for slot, each in enumerate(ids) if each in settings.selection}
        held.update(slot for slot, first in enumerate(counterpart) if first not in chosen)
    return held


def with_held(
    allowed: Sequence[frozenset[int]],
    line: Sequence[int],
    held: set[int],
    relations: Sequence[Relation],
) -> tuple[frozenset[int], ...]:
    """A held note and its exact copies keep their value, even one outside the vocabulary."""
    copy_of = leaders(len(line), (each for each in relations if not each.viewpoint.reach))
    fixed = {copy_of[slot]: frozenset({line[slot]}) for slot in held}
    return tuple(
        frozenset({line[slot]}) if slot in held else fixed.get(copy_of[slot], each)
        for slot, each in enumerate(allowed)
    )
