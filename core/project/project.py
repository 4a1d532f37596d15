"""Everything that is saved, as values that compare by content."""

from dataclasses import dataclass, field
from typing import Literal

from ..analysis.decisions import NO_DECISIONS, Decisions
from ..analysis.settings import AnalysisSettings
from ..analysis.structure import Structure
from ..generation.settings import GenerationSettings
from ..generation.variation import Variation
from ..messages import Message
from ..music.melody import Melody

ListOrder = Literal["made", "closeness", "typicality"]


@dataclass(frozen=True)
class SavedTemplate:
    melody: Melody
    warnings: tuple[Message, ...] = ()
    credit: str = ""
    source_name: str = ""  # of the file that it came from, without the folder
    last_number: int = 0  # of the variations made before it became the template
    lineage: int = 0  # shared by the templates that are edits of one melody


@dataclass(frozen=True)
class SavedTake:
    """A variation, with the template and the structure that it was made under."""

    variation: Variation
    structure: Structure
    template: SavedTemplate | None  # None is the project's present one
    number: int
    name: str = ""
    is_kept: bool = False
    locks: frozenset[int] = frozenset()  # note ids


@dataclass(frozen=True)
class SavedBatch:
    seed: int
    scope: str = ""
    takes: tuple[SavedTake, ...] = ()
    notices: tuple[Message, ...] = ()


@dataclass(frozen=True)
class Project:
    template: SavedTemplate
    locks: frozenset[int] = frozenset()  # note ids
    analysis: AnalysisSettings = field(default_factory=AnalysisSettings)
    decisions: Decisions = NO_DECISIONS
    generation: GenerationSettings = field(default_factory=GenerationSettings)
    count: int = 8
    fixed_seed: int | None = None
    batch: SavedBatch | None = None  # the latest
    kept_earlier: tuple[SavedTake, ...] = ()
    order: ListOrder = "made"
    kept_only: bool = False

    @property
    def takes(self) -> tuple[SavedTake, ...]:
        return (self.batch.takes if self.batch else ()) + self.kept_earlier
