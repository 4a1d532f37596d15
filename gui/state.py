"""The user's work, as immutable values. Those that hold music compare by identity."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from ..core.analysis.decisions import NO_DECISIONS, Decisions
from ..core.analysis.following import followed
from ..core.analysis.settings import AnalysisSettings
from ..core.analysis.structure import Pattern, Structure
from ..core.formats.reading import Pasted
from ..core.generation.settings import GenerationSettings
from ..core.generation.variation import Variation
from ..core.messages import Message
from ..core.music.choices import NO_CHOICES, Choices
from ..core.music.melody import Melody
from ..core.music.piece import Piece


@dataclass(frozen=True, eq=False)
class Source:
    """Where a template came from, kept so that another tune or part can be chosen."""

    path: Path | Pasted
    tunes: tuple[str, ...]  # the titles in the file
    tune: int  # from 1
    piece: Piece
    choices: Choices = NO_CHOICES


@dataclass(frozen=True, eq=False)
class Template:
    melody: Melody
    warnings: tuple[Message, ...] = ()
    source: Source | None = None  # None for a new score, and in a project that was opened again
    credit: str = ""
    last_number: int = 0  # of the variations made before it became the template
    lineage: object = field(default_factory=object)  # the same through all edits of one melody
    source_name: str = ""  # all that a project remembers of the source

    @property
    def title(self) -> str:
        return self.melody.title

    @property
    def file_name(self) -> str:
        return self.source.path.name if self.source else self.source_name


@dataclass(frozen=True, eq=False)
class Take:
    """A variation in the list, with the template and the structure that it was generated under."""

    variation: Variation
    structure: Structure
    template: Template
    number: int

    @property
    def melody(self) -> Melody:
        return self.variation.melody


Tune = Template | Take  # whatever can be played and saved


class Selection(NamedTuple):
    tune: Tune
    notes: frozenset[int]  # indexes; never empty


class Order(Enum):
    MADE = auto()
    CLOSENESS = auto()
    TYPICALITY = auto()


@dataclass(frozen=True)
class Batch:
    """The outcome of one press of Generate."""

    run: object  # tells apart two batches with the same seed
    seed: int
    scope: str = ""  # in words, where it did not vary the whole template
    takes: tuple[Take, ...] = ()
    notices: tuple[Message, ...] = ()


@dataclass(eq=False)
class ProjectFile:
    """Where a project is saved. All its states share this, so undo never takes a save back."""

    path: Path | None = None  # None while it is untitled
    edition: str | None = None  # of the file, when it was last opened or saved
    saved: "State | None" = None  # or as it was opened; None for what a crash left
    left_at: "State | None" = None  # when something else was opened in its window


@dataclass(frozen=True)
class State:
    template: Template | None = None
    analysis: AnalysisSettings = field(default_factory=AnalysisSettings)
    decisions: Decisions = NO_DECISIONS
    generation: GenerationSettings = field(default_factory=GenerationSettings)
    count: int = 8
    fixed_seed: int | None = None  # None draws a fresh one for each batch
    batch: Batch | None = None
    kept: tuple[Take, ...] = ()
    names: Mapping[Take, str] = field(default_factory=dict)
    locks: Mapping[Tune, frozenset[int]] = field(default_factory=dict)  # note ids
    order: Order = Order.MADE
    kept_only: bool = False
    file: ProjectFile = field(default_factory=ProjectFile)

    @property
    def name(self) -> str:
        """The project's."""
        if self.file.path:
            return self.file.path.stem
        return self.template.title if self.template else ""

    def opened_from(self, path: Path | None = None, edition: str | None = None) -> "State":
        """As the start of a project, with nothing in it that is worth saving yet."""
        file = ProjectFile(path, edition)
        file.saved = replace(self, file=file)
        return file.saved

    @cached_property
    def kept_earlier(self) -> tuple[Take, ...]:
        return tuple(take for take in self.kept if take not in self._latest)

    @cached_property
    def takes(self) -> tuple[Take, ...]:
        return self._latest + self.kept_earlier

    @cached_property
    def listed(self) -> tuple[Take, ...]:
        """As the user sees them: the latest batch, and then those kept from earlier ones."""
        latest = (take for take in self._latest if take in self.kept or not self.kept_only)
        return (*sorted(latest, key=self._rank), *sorted(self.kept_earlier, key=self._rank))

    @property
    def last_number(self) -> int:
        """Numbers run on through batches and promotions, so that no two variations share one."""
        before = self.template.last_number if self.template else 0
        return max([before, *(take.number for take in self.takes)])

    @property
    def lineage(self) -> object:
        """Changes when another melody becomes the template, and not with an edit."""
        return self.template and self.template.lineage

    def keeping(self, take: Take) -> "State":
        return self if take in self.kept else replace(self, kept=(*self.kept, take))

    def edited(self, melody: Melody, warnings: tuple[Message, ...] | None = None) -> "State":
        """With the template's melody changed. Its variations, locks and decisions stay."""
        assert self.template
        warnings = self.template.warnings if warnings is None else warnings
        template = replace(self.template, melody=melody, warnings=warnings)
        locks = dict(self.locks)
        locks[template] = locks.pop(self.template, frozenset()) & {n.id for n in melody.notes}
        decisions = followed(self.decisions, self.template.melody, melody)
        generation = self.generation
        if generation.key is None and melody.key != self.template.melody.key:
            generation = replace(generation, pitches=None)  # they were chosen in the old key
        return replace(
            self, template=template, locks=locks, decisions=decisions, generation=generation
        )

    def locks_of(self, tune: Tune) -> frozenset[int]:
        """A variation starts with the locks that it was made under."""
        inherited = tune.variation.settings.locked if isinstance(tune, Take) else frozenset()
        return self.locks.get(tune, inherited)

    def locked_notes(self, tune: Tune) -> frozenset[int]:
        ids = self.locks_of(tune)
        return frozenset(index for index, note in enumerate(tune.melody.notes) if note.id in ids)

    def changes_in(self, take: Take) -> tuple[int, ...]:
        """The notes that differ from the present template's, which may be later than the take."""
        if self.template is None or self.template is take.template:
            return take.variation.changed
        same = _unchanged(self.template, take)
        return tuple(at for at in range(len(take.melody.notes)) if at not in same)

    def changes_from(self, take: Take) -> tuple[int, ...]:
        """The present template's notes that the take lacks, or has otherwise."""
        if self.template is None or self.template is take.template:
            return take.variation.changed
        same = set(_unchanged(self.template, take).values())
        return tuple(at for at in range(len(self.template.melody.notes)) if at not in same)

    @property
    def _latest(self) -> tuple[Take, ...]:
        return self.batch.takes if self.batch else ()

    def _rank(self, take: Take) -> float:
        if self.order is Order.CLOSENESS:
            return len(self.changes_in(take))
        return take.variation.bits if self.order is Order.TYPICALITY else take.number


def ids_of(tune: Tune, notes: Iterable[int]) -> frozenset[int]:
    return frozenset(tune.melody.notes[index].id for index in notes)


def notes_in(pattern: Pattern) -> frozenset[int]:
    return frozenset(index for span in pattern.occurrences for index in range(*span))


@lru_cache(maxsize=256)
def _unchanged(template: Template, take: Take) -> dict[int, int]:
    from ..core.generation.appraisal import unchanged_notes  # not needed for the first score

    melody, then = template.melody, take.template.melody
    # The template's key may have been corrected since, which moves no note.
    readings = [melody] if melody.key == then.key else [melody, replace(melody, keys=then.keys)]
    return max((unchanged_notes(each, take.melody) for each in readings), key=len)


@dataclass(frozen=True, eq=False)
class Findings:
    """The analysis of a template. It is recomputed from the state, so undo never stores it."""

    template: Template
    settings: AnalysisSettings
    decisions: Decisions
    structure: Structure
    melodic_coverage: float
    rhythmic_coverage: float
    compression: float
    is_final: bool = True  # or else an earlier analysis, moved along with an edit

    def fit(self, state: State) -> bool:
        asked = state.template, state.analysis, state.decisions
        return self.is_final and (self.template, self.settings, self.decisions) == asked
