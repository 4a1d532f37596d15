"""Keeps the document's findings in step with its template and analysis settings."""

from PySide6.QtCore import QObject

from ...core.analysis.analyse import analyse
from ...core.analysis.measures import compression, coverage
from ...core.analysis.settings import AnalysisSettings
from ..document import Document
from ..jobs import Jobs
from ..state import Findings, Template

JOB = "analyse"
# Up to this many notes the answer comes well within 50 ms, and waiting beats a flicker.
MOST_NOTES_AT_ONCE = 300


def find(template: Template, settings: AnalysisSettings) -> Findings:
    melody = template.melody
    structure = analyse(melody, settings)
    return Findings(
        template,
        settings,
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
        document.state.watch_part(lambda state: (state.template, state.analysis), self._refresh)

    def _refresh(self, request: tuple[Template | None, AnalysisSettings]) -> None:
        template, settings = request
        findings = self._document.findings
        self._jobs.cancel(JOB)
        self._document.highlight.set(None)
        if findings.value and findings.value.template is not template:
            findings.set(None)
        if template is None:
            return
        if len(template.melody.notes) <= MOST_NOTES_AT_ONCE:
            findings.set(find(template, settings))
        else:
            self._jobs.start(
                JOB,
                self.tr("Looking for patterns…"),
                lambda _: [find(template, settings)],
                on_result=findings.set,
                on_failure=self._document.problem.set,
            )
