"""The method of generation, and what the thesis's methods let a researcher choose."""

from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QGridLayout, QWidget

from ...core.analysis.viewpoints import DURATION, MELODIC
from ...core.generation.settings import GenerationSettings, Method, Vary
from ...core.generation.thesis_settings import MelodicStructure
from ...core.styles.ngram import ORDERS
from ..widgets.choice import Choice
from ..widgets.controls import column, holding, label, plain_tip, show_value, spin_box
from ..widgets.disclosure import Disclosure
from ..workspace import Workspace
from .model_table import ModelTable


class ThesisOptions(QWidget):
    def __init__(self, work: Workspace) -> None:
        super().__init__()
        self._document = work.document
        methods = {
            Method.NATURAL: self.tr("Natural"),
            Method.HILL_CLIMB: self.tr("Hill climbing"),
            Method.RANDOM_WALK: self.tr("Iterative random walk"),
        }
        self._method = Choice(self.tr("Method"), methods, self._set_method)
        tip = self.tr(
            "Natural makes tunes like the style's. The other two, from Goienetxea's thesis, "
            "seek the most probable tune under an n-gram model."
        )
        self._method.setToolTip(plain_tip(tip))
        self._structure = self._structure_choice()
        self._viewpoint = Choice(
            self.tr("Viewpoint"),
            {each.name: each.name for each in MELODIC},
            lambda name: self._set(self.tr("Change Model"), viewpoint=name),
        )
        orders = min(ORDERS), max(ORDERS)
        self._order = spin_box(
            self.tr("Melodic n-gram order"),
            *orders,
            lambda order: self._set(self.tr("Change Model"), "order", order=order),
        )
        self._rhythm_order = spin_box(
            self.tr("Rhythmic n-gram order"),
            *orders,
            lambda order: self._set(self.tr("Change Model"), "rhythm_order", rhythm_order=order),
        )
        grid = QGridLayout()
        grid.setVerticalSpacing(5)
        grid.setColumnStretch(0, 1)
        for line, box in enumerate((self._viewpoint, self._order, self._rhythm_order)):
            grid.addWidget(label(box.accessibleName()), line, 0)
            grid.addWidget(box, line, 1)
        table = Disclosure(
            self.tr("Compare the models"), lambda: ModelTable(self._document, self._set_model)
        )
        self._thesis = holding(column(_titled(self._structure), grid, table))
        self.setLayout(column(_titled(self._method), self._thesis))
        self._document.state.watch_part(lambda state: state.generation, self._show, owner=self)

    def _structure_choice(self) -> Choice[MelodicStructure]:
        structures = {
            MelodicStructure.PATTERNS: self.tr("Patterns"),
            MelodicStructure.LABELS: self.tr("Note labels"),
            MelodicStructure.REDUCED_LABELS: self.tr("Note labels, contour reduced"),
        }
        choice = Choice(
            self.tr("Melodic structure"),
            structures,
            lambda structure: self._set(self.tr("Change Melodic Structure"), structure=structure),
        )
        tip = self.tr(
            "With note labels, equal pitches stay equal and different ones stay different. "
            "Contour reduction frees the notes where the melody keeps its direction."
        )
        choice.setToolTip(plain_tip(tip))
        return choice

    @property
    def _settings(self) -> GenerationSettings:
        return self._document.state.value.generation

    def _show(self, settings: GenerationSettings) -> None:
        self._method.choose(settings.method)
        self._thesis.setVisible(settings.method != Method.NATURAL)
        self._structure.choose(settings.thesis.structure)
        self._viewpoint.choose(settings.thesis.viewpoint)
        show_value(self._order, settings.thesis.order)
        show_value(self._rhythm_order, settings.thesis.rhythm_order)
        for melodic in (self._structure, self._viewpoint, self._order):
            melodic.setEnabled(settings.vary != Vary.RHYTHM)
        self._rhythm_order.setEnabled(settings.vary != Vary.MELODY)

    def _set_method(self, method: Method) -> None:
        self._change(self.tr("Change Method"), replace(self._settings, method=method))

    def _set_model(self, viewpoint: str, order: int) -> None:
        if viewpoint == DURATION.name:
            self._set(self.tr("Change Model"), rhythm_order=order)
        else:
            self._set(self.tr("Change Model"), viewpoint=viewpoint, order=order)

    def _set(self, text: str, gesture: str | None = None, **fields: Any) -> None:
        thesis = replace(self._settings.thesis, **fields)
        self._change(text, replace(self._settings, thesis=thesis), gesture)

    def _change(self, text: str, settings: GenerationSettings, gesture: str | None = None) -> None:
        changed = replace(self._document.state.value, generation=settings)
        self._document.change(text, changed, gesture=gesture)


def _titled(control: QWidget) -> QWidget:
    return holding(column(label(control.accessibleName()), control, spacing=4))
