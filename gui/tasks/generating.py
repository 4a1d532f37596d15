"""Generates a batch, and adds each variation to the document as it is made."""

import random
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject

from ...core.analysis.analyse import analyse
from ...core.messages import Message
from ...core.progress import Progress
from ..document import Document
from ..jobs import Jobs
from ..state import Batch, Findings, State, Take, Template

JOB = "generate"
LARGEST_SEED = 2**31 - 1
FRESH_SEEDS = range(1, 1_000_000)  # short enough to note down


class Generator(QObject):
    def __init__(self, document: Document, jobs: Jobs, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self._jobs = jobs
        self._run: object = None
        watch = document.state.watch_part
        watch(lambda state: (state.template, state.batch and state.batch.run), self._drop_if_stale)
        watch(
            lambda state: (state.template, state.analysis, state.generation),
            lambda _: document.conflict.set(""),
        )

    def start(self) -> None:
        state, findings = self._document.state.value, self._document.findings.value
        if state.template is None:
            return
        seed = random.choice(FRESH_SEEDS) if state.fixed_seed is None else state.fixed_seed
        self._run = object()
        self._document.conflict.set("")
        self._jobs.start(
            JOB,
            self.tr("Generating variations…"),
            partial(_takes, state.template, state, findings, seed),
            on_result=partial(self._add, Batch(self._run, seed)),
            on_failure=self._document.conflict.set,
        )

    def _add(self, fresh: Batch, result: Take | Message) -> None:
        state = self._document.state.value
        batch = state.batch if state.batch and state.batch.run is fresh.run else fresh
        if isinstance(result, Take):
            grown = replace(batch, takes=(*batch.takes, result))
        else:
            grown = replace(batch, notices=(*batch.notices, result))
        # The list is replaced only now, so settings that give nothing cost nothing.
        if batch is fresh:
            self._document.change(self.tr("Generate"), replace(state, batch=grown))
        else:
            self._document.amend(replace(state, batch=grown))

    def _drop_if_stale(self, shown: tuple[Template | None, object]) -> None:
        """Undo, or another template, ends the batch that is being made."""
        if shown[1] is not self._run:
            self._jobs.cancel(JOB)


def _takes(
    template: Template, state: State, findings: Findings | None, seed: int, progress: Progress
) -> Iterator[Take | Message]:
    from ...core.generation.generate import generate  # not needed for the first score

    melody = template.melody
    is_analysed = findings and findings.fit(state)
    structure = findings.structure if findings and is_analysed else analyse(melody, state.analysis)
    results = generate(
        melody, structure, state.generation, count=state.count, seed=seed, progress=progress
    )
    for result in results:
        yield result if isinstance(result, Message) else Take(result, structure)
