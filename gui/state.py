"""The user's work, as immutable values. Those that hold music compare by identity."""

from dataclasses import dataclass, field
from pathlib import Path

from ..core.analysis.settings import AnalysisSettings
from ..core.analysis.structure import Structure
from ..core.generation.settings import GenerationSettings
from ..core.generation.variation import Variation
from ..core.messages import Message
from ..core.music.extraction import Skyline
from ..core.music.melody import Melody
from ..core.music.piece import Piece


@dataclass(frozen=True, eq=False)
class Source:
    """Where a template came from, kept so that another tune or part can be chosen."""

    path: Path
    tunes: tuple[str, ...]  # the titles in the file
    tune: int  # from 1
    piece: Piece
    part: int | Skyline | None = None  # None takes the likeliest


@dataclass(frozen=True, eq=False)
class Template:
    melody: Melody
    warnings: tuple[Message, ...]
    source: Source
    credit: str

    @property
    def title(self) -> str:
        return self.melody.title or self.source.path.stem


@dataclass(frozen=True, eq=False)
class Take:
    """A variation in the list, with the structure that it was generated under."""

    variation: Variation
    structure: Structure

    @property
    def number(self) -> int:
        return self.variation.number

    @property
    def melody(self) -> Melody:
        return self.variation.melody


Tune = Template | Take  # whatever can be played and saved


@dataclass(frozen=True)
class Batch:
    """The outcome of one press of Generate."""

    run: object  # tells apart two batches with the same seed
    seed: int
    takes: tuple[Take, ...] = ()
    notices: tuple[Message, ...] = ()


@dataclass(frozen=True)
class State:
    template: Template | None = None
    analysis: AnalysisSettings = field(default_factory=AnalysisSettings)
    generation: GenerationSettings = field(default_factory=GenerationSettings)
    count: int = 4
    fixed_seed: int | None = None  # None draws a fresh one for each batch
    batch: Batch | None = None

    @property
    def takes(self) -> tuple[Take, ...]:
        return self.batch.takes if self.batch else ()


@dataclass(frozen=True, eq=False)
class Findings:
    """The analysis of a template. It is recomputed from the state, so undo never stores it."""

    template: Template
    settings: AnalysisSettings
    structure: Structure
    melodic_coverage: float
    rhythmic_coverage: float
    compression: float

    def fit(self, state: State) -> bool:
        return self.template is state.template and self.settings == state.analysis
