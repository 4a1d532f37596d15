"""Generates a batch, and adds each variation to the document as it is made."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from importlib import import_module
from threading import Event

from PySide6.QtCore import QObject

from ...core.analysis.analyse import analyse
from ...core.analysis.structure import Pattern, Structure
from ...core.generation.settings import CLOSE, GenerationSettings, Method, Vary
from ...core.messages import Message
from ...core.progress import Progress
from ..document import Document
from ..jobs import Jobs
from ..names import tune_name
from ..state import Batch, State, Take, Template, Tune, ids_of, notes_in

JOB = "generate"
LARGEST_SEED = 2**31 - 1
FRESH_SEEDS = range(1, 1_000_000)  # short enough to note down
LONGEST_PAUSE = 0.2  # seconds, in case the first variation is out of sight and never painted


class Generator(QObject):
    def __init__(self, document: Document, jobs: Jobs, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self._jobs = jobs
        self._run: object = None
        self._first_shown = Event()
        watch = document.state.watch_part
        watch(lambda state: (state.template, state.batch and state.batch.run), self._drop_if_stale)
        watch(
            lambda s: (s.template, s.analysis, s.decisions, s.generation, s.locks),
            lambda _: document.conflict.set(""),
        )

    def keep_warm(self) -> None:
        """From now on, prepare what each template's first batch would otherwise wait for."""
        self._document.state.watch_part(lambda state: state.lineage, self._warm_up)

    def start(self) -> None:
        if template := self._document.state.value.template:
            self._start(template, self._settings_for(template), "")

    def more_like(self, take: Take) -> None:
        # Only the natural method can stay close to a tune.
        settings = replace(self._settings_for(take), method=Method.NATURAL, distance=CLOSE)
        self._start(take, settings, self.tr("like “{tune}”").format(tune=self._name(take)))

    def vary_notes(self, tune: Tune, notes: Iterable[int]) -> None:
        settings = replace(self._settings_for(tune), selection=ids_of(tune, notes))
        scope = self.tr("in the selected notes of {tune}").format(tune=self._name(tune))
        self._start(tune, settings, scope)

    def vary_pattern(self, tune: Tune, pattern: Pattern) -> None:
        """A rhythmic pattern gets a new rhythm, and a melodic one a new melody."""
        settings = replace(
            self._settings_for(tune),
            selection=ids_of(tune, notes_in(pattern)),
            vary=Vary.RHYTHM if pattern.viewpoint == "dur" else Vary.MELODY,
        )
        scope = self.tr("in pattern {label} of {tune}")
        self._start(tune, settings, scope.format(label=pattern.label, tune=self._name(tune)))

    def carry_on(self) -> None:
        """The first variation is on screen. Until then, making more would slow its painting."""
        self._first_shown.set()

    def _warm_up(self, _: object) -> None:
        if template := self._document.state.value.template:
            self._jobs.start(
                "warm-up",
                self.tr("Loading the styles…"),
                lambda _: [_load_generator(template)],
                on_result=lambda _: None,
                on_failure=self._document.problem.set,
            )

    def _name(self, tune: Tune) -> str:
        return tune_name(self._document.state.value, tune)

    def _settings_for(self, tune: Tune) -> GenerationSettings:
        """The panel's, with the tune's locks. A variation's offspring stay in its key."""
        state = self._document.state.value
        settings = replace(state.generation, locked=state.locks_of(tune))
        if isinstance(tune, Take):
            own = tune.variation.settings
            if tune.template is not state.template or own.key != settings.key:
                return replace(settings, key=own.key, pitches=own.pitches)
        return settings

    def _start(self, tune: Tune, settings: GenerationSettings, scope: str) -> None:
        state, findings = self._document.state.value, self._document.findings.value
        seed = random.choice(FRESH_SEEDS) if state.fixed_seed is None else state.fixed_seed
        structure = findings.structure if findings and findings.fit(state) else None
        self._run, self._first_shown = object(), Event()
        self._document.conflict.set("")
        asked = replace(state, generation=settings)
        self._jobs.start(
            JOB,
            self.tr("Generating variations…"),
            partial(_takes, tune, asked, structure, seed, self._first_shown),
            on_result=partial(self._add, Batch(self._run, seed, scope), tune),
            on_failure=self._document.conflict.set,
        )

    def _add(self, fresh: Batch, origin: Tune, result: Take | Message) -> None:
        state = self._document.state.value
        batch = state.batch if state.batch and state.batch.run is fresh.run else fresh
        if isinstance(result, Take):
            grown = replace(batch, takes=(*batch.takes, result))
        else:
            grown = replace(batch, notices=(*batch.notices, result))
        # The list is replaced only now, so settings that give nothing cost nothing.
        if batch is fresh:
            # The chosen card is about to go, or to move out of sight.
            self._document.compared.set(None)
            self._document.current.set(state.template)
            state = state.keeping(origin) if isinstance(origin, Take) else state
            self._document.change(self.tr("Generate"), replace(state, batch=grown, kept_only=False))
        else:
            self._document.amend(replace(state, batch=grown))

    def _drop_if_stale(self, shown: tuple[Template | None, object]) -> None:
        """Undo, or another template, ends the batch that is being made."""
        if shown[1] is not self._run:
            self._jobs.cancel(JOB)


def _load_generator(template: Template) -> str:
    from ...core.generation.appraisal import suited_style

    import_module("...core.generation.generate", __package__)
    return suited_style(template.melody)  # which loads the styles, and is remembered


def _takes(
    origin: Tune,
    state: State,
    structure: Structure | None,
    seed: int,
    first_shown: Event,
    progress: Progress,
) -> Iterator[Take | Message]:
    from ...core.generation.generate import generate  # not needed for the first score
    from ...core.generation.mending import as_met_by

    if isinstance(origin, Take):
        template, structure, base = origin.template, origin.structure, origin.melody
    else:
        template, structure, base = (
            origin,
            structure or analyse(origin.melody, state.analysis, state.decisions),
            None,
        )
    for result in generate(
        template.melody,
        structure,
        state.generation,
        count=state.count,
        seed=seed,
        base=base,
        progress=progress,
    ):
        if isinstance(result, Message):
            yield result
            continue
        met = as_met_by(structure, result.melody)
        yield Take(result, met, template, state.last_number + result.number)
        if result.number == 1:
            first_shown.wait(LONGEST_PAUSE)
