"""The outcome of an edit."""

from collections.abc import Callable
from dataclasses import dataclass, field

from ..music.melody import Melody
from ..music.pitch import Pitch

Ids = tuple[int, ...]
Move = Callable[[Pitch], Pitch]  # from the pitch level of one passage to that of another


@dataclass(frozen=True)
class Recipe:
    """How to make the same change of rhythm somewhere else."""

    subjects: Ids  # the events that it acted on, or before which it inserted
    again: Callable[[Melody, Ids, Move], "Edit"]
    changes_notes: bool = False  # it adds or takes away notes, and doesn't merely retime them


@dataclass(frozen=True)
class Edit:
    melody: Melody
    focus: Ids = ()  # the events to select afterwards
    recipe: Recipe | None = field(default=None, compare=False)
