"""A window's state as a project, and back. Loads no Qt.

States compare by identity and projects by content, so two states hold the same work where
`project_of` gives equal values.
"""

from functools import cache

from ...core.project.project import ListOrder, Project, SavedBatch, SavedTake, SavedTemplate
from ..state import Batch, Order, State, Take, Template, Tune

_ORDER_NAMES: dict[Order, ListOrder] = {
    Order.MADE: "made",
    Order.CLOSENESS: "closeness",
    Order.TYPICALITY: "typicality",
}


def project_of(state: State) -> Project:
    assert state.template
    lineages: dict[object, int] = {}

    @cache
    def saved_template(template: Template) -> SavedTemplate:
        return SavedTemplate(
            template.melody,
            template.warnings,
            template.credit,
            template.file_name,
            template.last_number,
            lineages.setdefault(template.lineage, len(lineages)),
        )

    def saved(take: Take) -> SavedTake:
        return SavedTake(
            take.variation,
            take.structure,
            None if take.template is state.template else saved_template(take.template),
            take.number,
            state.names.get(take, ""),
            take in state.kept,
            state.locks_of(take),
        )

    present, batch = saved_template(state.template), None  # first, so that its lineage is 0
    if latest := state.batch:
        takes = tuple(map(saved, latest.takes))
        batch = SavedBatch(latest.seed, latest.scope, takes, latest.notices)
    return Project(
        template=present,
        locks=state.locks_of(state.template),
        analysis=state.analysis,
        decisions=state.decisions,
        generation=state.generation,
        count=state.count,
        fixed_seed=state.fixed_seed,
        batch=batch,
        kept_earlier=tuple(map(saved, state.kept_earlier)),
        order=_ORDER_NAMES[state.order],
        kept_only=state.kept_only,
    )


def state_of(project: Project) -> State:
    lineages: dict[int, object] = {}
    templates: dict[int, Template] = {}

    def template_of(saved: SavedTemplate) -> Template:
        template = Template(
            saved.melody,
            saved.warnings,
            credit=saved.credit,
            last_number=saved.last_number,
            lineage=lineages.setdefault(saved.lineage, object()),
            source_name=saved.source_name,
        )
        return templates.setdefault(id(saved), template)

    template = template_of(project.template)
    takes = {
        Take(
            saved.variation,
            saved.structure,
            template_of(saved.template) if saved.template else template,
            saved.number,
        ): saved
        for saved in project.takes
    }
    locks: dict[Tune, frozenset[int]] = {take: saved.locks for take, saved in takes.items()}
    batch = None
    if latest := project.batch:
        own = tuple(takes)[: len(latest.takes)]
        batch = Batch(object(), latest.seed, latest.scope, own, latest.notices)
    return State(
        template=template,
        analysis=project.analysis,
        decisions=project.decisions,
        generation=project.generation,
        count=project.count,
        fixed_seed=project.fixed_seed,
        batch=batch,
        kept=tuple(take for take, saved in takes.items() if saved.is_kept),
        names={take: saved.name for take, saved in takes.items() if saved.name},
        locks=locks | {template: project.locks},
        order=next(order for order, name in _ORDER_NAMES.items() if name == project.order),
        kept_only=project.kept_only,
    )
