"""The template: its title and facts, what was guessed on reading it, and its score."""

from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QWidget

from ..importing.offers import remarks_on
from ..names import key_name, meter_name
from ..state import Template
from ..widgets.controls import STRETCH, column, row, scrolling, text_button
from ..widgets.elided import ElidedLabel
from ..widgets.link_label import LinkLabel
from ..widgets.notice import Notice
from ..workspace import Workspace
from .source_choosers import SourceChoosers
from .tune_card import TuneCard


class TemplatePanel(TuneCard):
    def __init__(self, work: Workspace, choosers: SourceChoosers) -> None:
        name = QCoreApplication.translate("TemplatePanel", "the template")
        super().__init__(work, name, is_editable=True)
        self._title = ElidedLabel("title")
        self._facts = LinkLabel(self.tr("Change the title, key, metre, upbeat or tempo"))
        self._facts.activated.connect(lambda: work.editor.ask_properties())
        # Both get their contents once the first score is painted.
        self.edit_button = text_button("edit", self.tr("Edit"), "", lambda: None)
        self.tools = QWidget()
        self.tools.hide()
        self._credit = ElidedLabel("small")
        self._warnings = Notice("caution")
        self.area = scrolling(self.score)
        self.area.setAccessibleName(self.tr("Score of the template"))
        heading = column(
            row(self._title, self._facts, STRETCH, spacing=12), self._credit, spacing=0
        )
        top = column(
            row(heading, self.unlock_button, self.edit_button, self.buttons),
            choosers,
            self._warnings,
            self.tools,
            spacing=6,
            margins=(10, 0),
        )
        layout = column(top, self.area, spacing=2)
        layout.setContentsMargins(6, 10, 6, 6)
        self.setLayout(layout)
        document = work.document
        document.state.watch_part(lambda state: state.template, self._show)
        document.state.watch_part(lambda state: state.lineage, self._start_afresh)
        document.state.watch_part(lambda s: s.template and s.template.warnings, self._warn)
        document.selected_rests.watch(lambda rests: self.score.mark(rests=rests))
        document.findings.watch(lambda _: self._show_findings())

    def height_around_score(self) -> int:
        return self.height() - self.area.viewport().height()

    def _show(self, template: Template | None) -> None:
        self.show_tune(template)
        self._show_findings()
        self.play_button.setEnabled(bool(template and template.melody.notes))
        self.save_button.setEnabled(template is not None)
        if template:
            source = template.source
            self._title.setText(template.title)
            self._facts.setText(self._facts_of(template))
            self._credit.setText(template.credit or (source.path.name if source else ""))

    def _start_afresh(self, _: object) -> None:
        """An edit keeps the place in the score, and leaves dismissed warnings dismissed."""
        self.area.verticalScrollBar().setValue(0)
        self._warn(None)

    def _warn(self, _: object) -> None:
        if template := self._document.state.value.template:
            self._warnings.remark(remarks_on(template, self._work))

    def _hear(self, note: int) -> None:
        if self._document.is_editing.value:
            self._work.editor.sound_selection()
        else:
            super()._hear(note)

    def _show_findings(self) -> None:
        findings = self._document.findings.value
        fits = findings and self._is_mine(findings.template)
        self.show_structure(findings.structure if findings and fits else None)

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
