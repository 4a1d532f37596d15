"""What the user has decided about a structure. It names notes by id, so it outlasts edits."""

from dataclasses import dataclass

Passage = tuple[int, ...]  # the ids of successive notes


@dataclass(frozen=True)
class Pin:
    """A pattern that stands whatever the thresholds, even where the notes don't bear it out."""

    label: str
    viewpoint: str
    passages: tuple[Passage, ...]  # of one length, in order
    colour: int | None = None  # its place in the palette; None follows the label


@dataclass(frozen=True)
class Rejection:
    """A pattern that is not to be proposed again."""

    label: str  # as it was shown
    viewpoint: str
    passages: tuple[Passage, ...]


@dataclass(frozen=True)
class Decisions:
    pins: tuple[Pin, ...] = ()
    rejections: tuple[Rejection, ...] = ()


NO_DECISIONS = Decisions()
