"""The template: its title and facts, what was guessed on reading it, and its score."""

from PySide6.QtCore import QCoreApplication

from ...core.analysis.structure import Structure
from ..names import key_name, meter_name
from ..sentences import say
from ..state import Template
from ..widgets.controls import STRETCH, column, label, row, scrolling
from ..widgets.elided import ElidedLabel
from ..widgets.notice import Notice
from ..workspace import Workspace
from .source_choosers import SourceChoosers
from .tune_card import TuneCard


class TemplatePanel(TuneCard):
    def __init__(self, work: Workspace, choosers: SourceChoosers) -> None:
        super().__init__(work, QCoreApplication.translate("TemplatePanel", "the template"))
        self._title = ElidedLabel("title")
        self._facts = label(role="quiet")
        self._credit = ElidedLabel("small")
        self._warnings = Notice("caution")
        self.area = scrolling(self.score)
        self.area.setAccessibleName(self.tr("Score of the template"))
        heading = column(
            row(self._title, self._facts, STRETCH, spacing=12), self._credit, spacing=0
        )
        top = column(
            row(heading, self.unlock_button, self.buttons),
            choosers,
            self._warnings,
            spacing=6,
            margins=(10, 0),
        )
        layout = column(top, self.area, spacing=2)
        layout.setContentsMargins(6, 10, 6, 6)
        self.setLayout(layout)
        document = work.document
        document.state.watch_part(lambda state: state.template, self._show)
        document.findings.watch(lambda _: self._show_findings())

    def height_around_score(self) -> int:
        return self.height() - self.area.viewport().height()

    def _show(self, template: Template | None) -> None:
        self.show_tune(template)
        self._show_findings()
        self.area.verticalScrollBar().setValue(0)
        for button in (self.play_button, self.save_button):
            button.setEnabled(template is not None)
        if template:
            source = template.source
            self._title.setText(template.title)
            self._facts.setText(self._facts_of(template))
            self._credit.setText(template.credit or (source.path.name if source else ""))
            self._warnings.tell(*map(say, template.warnings))

    def _show_findings(self) -> None:
        findings = self._document.findings.value
        fits = findings and self._is_mine(findings.template)
        self.show_structure(findings.structure if findings and fits else Structure())

    def _facts_of(self, template: Template) -> str:
        melody = template.melody
        guess = self.tr("{fact} (guessed)")
        key, meter = key_name(melody.key), meter_name(melody.meter)
        count = len(melody.notes)
        facts = (
            guess.format(fact=key) if melody.keys[0].guessed else key,
            guess.format(fact=meter) if melody.meters[0].guessed else meter,
            self.tr("1 note") if count == 1 else self.tr("{count} notes").format(count=count),
        )
        return "  ·  ".join(facts)
