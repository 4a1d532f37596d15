"""Patterns, and the user's decisions on them, in a project file."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Annotated, Self

from msgspec import Meta

from ..analysis.decisions import Decisions, Pin, Rejection
from ..analysis.structure import Pattern, Structure
from ..formats.json_records import Real, Record, Whole, require
from .settings_json import MELODIC_NAMES, check_viewpoint

DEEPEST = 64  # levels of patterns
Label = Annotated[str, Meta(min_length=1)]
Depth = Annotated[int, Meta(ge=0, le=DEEPEST)]
Passages = tuple[tuple[Whole, ...], ...]


class PinRecord(Record, frozen=True):
    label: Label
    viewpoint: str
    passages: Passages
    colour: Whole | None = None
    depth: Depth = 0

    def __post_init__(self) -> None:
        check_viewpoint(self.viewpoint)


class RejectionRecord(Record, frozen=True):
    label: Label
    viewpoint: str
    passages: Passages
    depth: Depth = 0

    def __post_init__(self) -> None:
        check_viewpoint(self.viewpoint)


class DecisionsRecord(Record, frozen=True):
    pins: tuple[PinRecord, ...] = ()
    rejections: tuple[RejectionRecord, ...] = ()

    @classmethod
    def of(cls, decisions: Decisions) -> Self:
        pins, rejections = decisions.pins, decisions.rejections
        return cls(
            tuple(PinRecord(p.label, p.viewpoint, p.passages, p.colour, p.depth) for p in pins),
            tuple(RejectionRecord(r.label, r.viewpoint, r.passages, r.depth) for r in rejections),
        )

    def restored(self) -> Decisions:
        return Decisions(
            tuple(Pin(p.label, p.viewpoint, p.passages, p.colour, p.depth) for p in self.pins),
            tuple(Rejection(r.label, r.viewpoint, r.passages, r.depth) for r in self.rejections),
        )


class PatternRecord(Record, frozen=True):
    label: Label
    viewpoint: str
    interest: Real
    occurrences: Annotated[tuple[tuple[Whole, Whole], ...], Meta(min_length=1)]
    children: "tuple[PatternRecord, ...]" = ()
    pinned: bool = False
    colour: Whole | None = None
    borne_out: bool = True

    def __post_init__(self) -> None:
        check_viewpoint(self.viewpoint)
        lengths = {stop - start for start, stop in self.occurrences}
        require(len(lengths) == 1 and min(lengths) > 0, "Expected occurrences of one length")
        require(all(a < b for a, b in pairwise(self.occurrences)), "Expected occurrences in order")

    @classmethod
    def of(cls, pattern: Pattern) -> Self:
        return cls(
            pattern.label,
            pattern.viewpoint,
            pattern.interest,
            pattern.occurrences,
            tuple(map(cls.of, pattern.children)),
            pattern.pinned,
            pattern.colour,
            pattern.borne_out,
        )

    def restored(self) -> Pattern:
        return Pattern(
            label=self.label,
            viewpoint=self.viewpoint,
            interest=self.interest,
            occurrences=self.occurrences,
            children=tuple(child.restored() for child in self.children),
            pinned=self.pinned,
            colour=self.colour,
            borne_out=self.borne_out,
        )


class StructureRecord(Record, frozen=True):
    melodic: tuple[PatternRecord, ...] = ()
    rhythmic: tuple[PatternRecord, ...] = ()
    rejected: tuple[PatternRecord, ...] = ()

    def __post_init__(self) -> None:
        kinds: dict[str, tuple[str, int]] = {}
        for tree, known in ((self.melodic, MELODIC_NAMES), (self.rhythmic, ("dur",))):
            for pattern in _all_in(tree):
                check_viewpoint(pattern.viewpoint, known)
                start, stop = pattern.occurrences[0]
                kind = pattern.viewpoint, stop - start
                is_one = kinds.setdefault(pattern.label, kind) == kind
                require(is_one, f"Expected one pattern with the label {pattern.label}")

    @classmethod
    def of(cls, structure: Structure) -> Self:
        trees = structure.melodic, structure.rhythmic, structure.rejected
        return cls(*(tuple(map(PatternRecord.of, tree)) for tree in trees))

    def restored(self) -> Structure:
        trees = self.melodic, self.rhythmic, self.rejected
        return Structure(*(tuple(pattern.restored() for pattern in tree) for tree in trees))

    @property
    def reach(self) -> int:
        """How many notes a melody needs to bear it."""
        return max((p.occurrences[-1][1] for p in _all_in(self.melodic + self.rhythmic)), default=0)


def _all_in(tree: Sequence[PatternRecord], depth: int = 0) -> Iterator[PatternRecord]:
    require(depth <= DEEPEST, f"Expected patterns at most {DEEPEST} levels deep")
    for pattern in tree:
        yield pattern
        yield from _all_in(pattern.children, depth + 1)
