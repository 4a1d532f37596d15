"""Keeps the document's findings in step with its template, analysis settings and decisions."""

from dataclasses import replace

from PySide6.QtCore import QObject

from ...core.analysis.analyse import analyse
from ...core.analysis.following import stand_in
from ...core.analysis.measures import compression, coverage
from ..document import Document
from ..jobs import Jobs
from ..state import Findings, State

JOB = "analyse"
# Up to this many notes the answer comes within 50 ms, and waiting beats painting twice.
MOST_NOTES_AT_ONCE = 1200


def find(state: State) -> Findings:
    assert state.template
    melody = state.template.melody
    structure = analyse(melody, state.analysis, state.decisions)
    return Findings(
        state.template,
        state.analysis,
        state.decisions,
        structure,
        melodic_coverage=coverage(melody, structure.melodic),
        rhythmic_coverage=coverage(melody, structure.rhythmic),
        compression=compression(melody, structure),
    )


class Analyser(QObject):
    def __init__(self, document: Document, jobs: Jobs, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self._jobs = jobs
        document.state.watch_part(lambda s: (s.template, s.analysis, s.decisions), self._refresh)

    def _refresh(self, _: object) -> None:
        state, findings = self._document.state.value, self._document.findings
        template, earlier = state.template, findings.value
        self._jobs.cancel(JOB)
        self._document.highlight.set(None)
        if template is None:
            findings.set(None)
        elif len(template.melody.notes) <= MOST_NOTES_AT_ONCE:
            findings.set(find(state))
        else:
            if earlier and earlier.template.lineage is not template.lineage:
                findings.set(None)
            elif earlier and earlier.template is not template:
                moved = stand_in(earlier.structure, earlier.template.melody, template.melody)
                findings.set(replace(earlier, template=template, structure=moved, is_final=False))
            self._jobs.start(
                JOB,
                self.tr("Looking for patterns…"),
                lambda _: [find(state)],
                on_result=findings.set,
                on_failure=self._document.problem.set,
            )
