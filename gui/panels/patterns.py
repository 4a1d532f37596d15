"""The Patterns panel: both structures, their thresholds and their measures."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QLayout, QMenu, QSizePolicy, QToolButton, QWidget

from ...core.analysis.structure import Pattern
from ..state import Findings
from ..widgets.actions import action_button
from ..widgets.controls import STRETCH, column, label, rename, row
from ..widgets.disclosure import Disclosure
from ..workspace import Workspace
from .pattern_tree import PatternTree
from .threshold import Threshold


class PatternsPanel(QWidget):
    def __init__(self, work: Workspace) -> None:
        super().__init__()
        self._work = work
        self._document = document = work.document
        melodic = self._section(
            self.tr("Melodic patterns"),
            Threshold(document, "melodic_threshold", self.tr("Melodic threshold")),
            lambda findings: (findings.structure.melodic, findings.melodic_coverage),
        )
        rhythmic = self._section(
            self.tr("Rhythmic patterns"),
            Threshold(document, "rhythmic_threshold", self.tr("Rhythmic threshold")),
            lambda findings: (findings.structure.rhythmic, findings.rhythmic_coverage),
        )
        self._compression = _figure(
            self.tr(
                "Compression: what it costs to write the melody down, once its patterns are "
                "known. The fewer bits, the more the patterns explain."
            )
        )
        summary = row(label(self.tr("Compression"), "strong"), self._compression)
        advanced = Disclosure(self.tr("Advanced"), self._options, "analysis-options")
        foot = column(self._buttons(), summary, advanced, spacing=4)
        layout = column(melodic, rhythmic, foot, spacing=8)
        for section in (melodic, rhythmic):
            layout.setStretchFactor(section, 1)
        self.setLayout(layout)
        document.findings.watch(self._show_compression)
        document.state.watch_part(lambda state: state.template is not None, self.setEnabled)

    def _buttons(self) -> QLayout:
        actions, menu = self._work.pattern_actions, QMenu(self)
        actions.add_to(menu)
        more = QToolButton()
        more.setText(self.tr("More"))
        rename(more, self.tr("More changes to the patterns"))
        more.setMenu(menu)
        more.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        pin = action_button(actions.pin)
        actions.pin.changed.connect(lambda: pin.setAccessibleName(actions.pin.iconText()))
        return row(pin, action_button(actions.reject), STRETCH, more, spacing=2)

    def _options(self) -> QWidget:
        from .analysis_options import AnalysisOptions  # not needed for the first score

        return AnalysisOptions(self._document)

    def _section(
        self,
        title: str,
        threshold: Threshold,
        part: Callable[[Findings], tuple[tuple[Pattern, ...], float]],
    ) -> QWidget:
        coverage = _figure(self.tr("Coverage: the share of the notes that lie in a pattern."))
        tree = PatternTree(self._work, title)

        def show(found: tuple[tuple[Pattern, ...], float] | None) -> None:
            if found is None:
                tree.show_patterns((), self.tr("Not analysed yet."))
                coverage.clear()
            else:
                tree.show_patterns(found[0], self.tr("No patterns with these settings."))
                coverage.setText(self.tr("{share:.0%} coverage").format(share=found[1]))

        self._document.findings.watch_part(
            lambda findings: part(findings) if findings else None, show
        )
        section = QWidget()
        section.setLayout(column(row(label(title, "strong"), coverage), threshold, tree, spacing=4))
        return section

    def _show_compression(self, findings: Findings | None) -> None:
        text = self.tr("{bits:.2f} bits a note")
        self._compression.setText(text.format(bits=findings.compression) if findings else "")


def _figure(tip: str) -> QLabel:
    figure = label(role="quiet", tip=tip)
    figure.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    figure.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return figure
