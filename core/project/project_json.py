"""A whole project as a record. Variations name what they were made under by its place in a list."""

from collections.abc import Sequence
from typing import Annotated, Self, TypeVar

from msgspec import Meta, field

from ..analysis.structure import Structure
from ..formats.json_records import MessageRecord, Positive, Real, Record, Whole, require
from ..formats.melody_json import MelodyRecord
from ..formats.readers.project import FORMAT, VERSION, TemplateRecord
from ..generation.variation import Variation
from .project import ListOrder, Project, SavedBatch, SavedTake, SavedTemplate
from .settings_json import AnalysisRecord, GenerationRecord
from .structure_json import DecisionsRecord, StructureRecord

T = TypeVar("T")


class VariationRecord(Record, frozen=True, kw_only=True):
    number: Positive
    name: str = ""
    kept: bool = False
    locks: tuple[Whole, ...] = ()
    seed: Whole
    number_in_batch: Positive
    settings: GenerationRecord
    earlier_template: Whole | None = None
    structure: Whole
    melody: MelodyRecord
    changed: tuple[Whole, ...]
    surprise: tuple[Real, ...]
    convergence: dict[str, tuple[tuple[Whole, Real], ...]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        notes = len(self.melody.note_ids)
        require(notes and len(self.surprise) == notes, "Expected notes, and a surprise for each")
        is_sound = len(set(self.changed)) == len(self.changed) and max([0, *self.changed]) < notes
        require(is_sound, "Expected the indexes of distinct notes as changed")

    @classmethod
    def of(cls, take: SavedTake, earlier: list[SavedTemplate], structures: list[Structure]) -> Self:
        """Adds to those lists what they lack."""
        variation = take.variation
        return cls(
            number=take.number,
            name=take.name,
            kept=take.is_kept,
            locks=tuple(sorted(take.locks)),
            seed=variation.seed,
            number_in_batch=variation.number,
            settings=GenerationRecord.of(variation.settings),
            earlier_template=_place(take.template, earlier) if take.template else None,
            structure=_place(take.structure, structures),
            melody=MelodyRecord.of(variation.melody),
            changed=tuple(map(int, variation.changed)),
            surprise=tuple(map(float, variation.surprise)),
            convergence={
                attribute: tuple((int(step), float(bits)) for step, bits in trace)
                for attribute, trace in variation.convergence.items()
            },
        )

    def restored(
        self, earlier: Sequence[SavedTemplate], structures: Sequence[Structure]
    ) -> SavedTake:
        variation = Variation(
            melody=self.melody.restored(),
            seed=self.seed,
            settings=self.settings.restored(),
            number=self.number_in_batch,
            changed=self.changed,
            surprise=self.surprise,
            convergence=self.convergence,
        )
        template = None if self.earlier_template is None else earlier[self.earlier_template]
        structure, locks = structures[self.structure], frozenset(self.locks)
        return SavedTake(variation, structure, template, self.number, self.name, self.kept, locks)


class BatchRecord(Record, frozen=True):
    seed: Whole
    scope: str = ""
    notices: tuple[MessageRecord, ...] = ()
    variations: tuple[VariationRecord, ...] = ()


class ProjectRecord(Record, frozen=True, kw_only=True):
    format: str
    version: float
    template: TemplateRecord
    locks: tuple[Whole, ...] = ()
    analysis: AnalysisRecord
    decisions: DecisionsRecord = DecisionsRecord()
    generation: GenerationRecord
    count: Annotated[int, Meta(ge=1, le=24)]
    fixed_seed: Whole | None = None
    order: ListOrder
    kept_only: bool = False
    batch: BatchRecord | None = None
    kept_earlier: tuple[VariationRecord, ...] = ()
    earlier_templates: tuple[TemplateRecord, ...] = ()
    structures: tuple[StructureRecord, ...] = ()

    def __post_init__(self) -> None:
        require(all(each.kept for each in self.kept_earlier), "Expected `kept_earlier` to be kept")
        templates: dict[int | None, TemplateRecord] = {None: self.template}
        templates.update(enumerate(self.earlier_templates))
        for each in (self.batch.variations if self.batch else ()) + self.kept_earlier:
            expected = f"Expected variation {each.number} to"
            is_listed = each.earlier_template in templates and each.structure < len(self.structures)
            require(is_listed, f"{expected} name a template and a structure that the file has")
            ids = each.melody.note_ids
            is_its_own = ids == templates[each.earlier_template].melody.note_ids
            require(is_its_own, f"{expected} have the note ids of its template")
            is_long_enough = self.structures[each.structure].reach <= len(ids)
            require(is_long_enough, f"{expected} have every note that its structure names")

    @classmethod
    def of(cls, project: Project) -> Self:
        earlier: list[SavedTemplate] = []
        structures: list[Structure] = []

        def stored(takes: Sequence[SavedTake]) -> tuple[VariationRecord, ...]:
            return tuple(VariationRecord.of(take, earlier, structures) for take in takes)

        batch = None
        if latest := project.batch:
            notices = tuple(map(MessageRecord.of, latest.notices))
            batch = BatchRecord(latest.seed, latest.scope, notices, stored(latest.takes))
        kept_earlier = stored(project.kept_earlier)
        return cls(
            format=FORMAT,
            version=VERSION,
            template=_template_record(project.template),
            locks=tuple(sorted(project.locks)),
            analysis=AnalysisRecord.of(project.analysis),
            decisions=DecisionsRecord.of(project.decisions),
            generation=GenerationRecord.of(project.generation),
            count=project.count,
            fixed_seed=project.fixed_seed,
            order=project.order,
            kept_only=project.kept_only,
            batch=batch,
            kept_earlier=kept_earlier,
            earlier_templates=tuple(map(_template_record, earlier)),
            structures=tuple(map(StructureRecord.of, structures)),
        )

    def restored(self) -> Project:
        earlier = [_template(record) for record in self.earlier_templates]
        structures = [record.restored() for record in self.structures]

        def takes(records: Sequence[VariationRecord]) -> tuple[SavedTake, ...]:
            return tuple(record.restored(earlier, structures) for record in records)

        batch = None
        if latest := self.batch:
            notices = tuple(notice.restored() for notice in latest.notices)
            batch = SavedBatch(latest.seed, latest.scope, takes(latest.variations), notices)
        return Project(
            template=_template(self.template),
            locks=frozenset(self.locks),
            analysis=self.analysis.restored(),
            decisions=self.decisions.restored(),
            generation=self.generation.restored(),
            count=self.count,
            fixed_seed=self.fixed_seed,
            batch=batch,
            kept_earlier=takes(self.kept_earlier),
            order=self.order,
            kept_only=self.kept_only,
        )


def _place(value: T, values: list[T]) -> int:
    if value not in values:
        values.append(value)
    return values.index(value)


def _template_record(template: SavedTemplate) -> TemplateRecord:
    return TemplateRecord(
        MelodyRecord.of(template.melody),
        tuple(map(MessageRecord.of, template.warnings)),
        template.credit,
        template.source_name,
        template.last_number,
        template.lineage,
    )


def _template(record: TemplateRecord) -> SavedTemplate:
    return SavedTemplate(
        record.melody.restored(),
        tuple(warning.restored() for warning in record.warnings),
        record.credit,
        record.source_name,
        record.last_number,
        record.lineage,
    )
