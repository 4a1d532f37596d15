"""What the user has decided about a structure. It names notes by id, so it outlasts edits."""

from dataclasses import dataclass

Passage = tuple[int, ...]  # the ids of successive notes


@dataclass(frozen=True)
class Pin:
    """A pattern that stands whatever the thresholds, even where the notes don't bear it out."""

    label: str
    viewpoint: str
    # In order. Edits may leave them unequal, and the pattern is then as long as the shortest.
    passages: tuple[Passage, ...]
    colour: int | None = None  # its place in the palette; None follows the label
    depth: int = 0  # the levels of discovered patterns that may enclose it


@dataclass(frozen=True)
class Rejection:
    """A pattern that is not to be proposed again."""

    label: str  # as it was shown
    viewpoint: str
    passages: tuple[Passage, ...]
    depth: int = 0  # the levels that enclosed it, which it leaves alone


@dataclass(frozen=True)
class Decisions:
    pins: tuple[Pin, ...] = ()
    rejections: tuple[Rejection, ...] = ()


NO_DECISIONS = Decisions()
