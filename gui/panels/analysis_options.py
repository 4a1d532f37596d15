"""The advanced analysis settings, in the terms of the papers."""

from dataclasses import replace

from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from ...core.analysis.settings import AnalysisSettings, Covering
from ...core.analysis.viewpoints import DURATION, DURATION_CONTOUR, MELODIC
from ..document import Document
from ..score.kinds import kind_name
from ..widgets.controls import label, link_button, plain_tip, show_value, spin_box

LINK = f"+{DURATION_CONTOUR.name}"


class AnalysisOptions(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._used: dict[str, QCheckBox] = {}
        self._linked: dict[str, QCheckBox] = {}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(5)
        grid.setColumnStretch(0, 1)
        link_tip = self.tr("Also ask that the notes lengthen and shorten alike (d3pc).")
        for viewpoint in (*MELODIC, DURATION):
            name, line = viewpoint.name, grid.rowCount()
            self._used[name] = self._check_box(f"{name}: {kind_name(name)}")
            grid.addWidget(self._used[name], line, 0)
            if viewpoint in MELODIC:
                link = self._linked[name] = self._check_box(LINK)
                link.setAccessibleName(name + LINK)
                link.setToolTip(plain_tip(link_tip))
                grid.addWidget(link, line, 1)
        self._length = spin_box(self.tr("Minimum length in notes"), 2, 64, self._set_length)
        self._depth = spin_box(self.tr("Nesting depth in levels"), 1, 6, self._set_depth)
        for box in (self._length, self._depth):
            line = grid.rowCount()
            grid.addWidget(label(box.accessibleName()), line, 0)
            grid.addWidget(box, line, 1)
        self._by_length = QCheckBox(self.tr("Cover by length"))
        tip = self.tr("Take the longest pattern first, instead of the most interesting.")
        self._by_length.setToolTip(plain_tip(tip))
        self._by_length.clicked.connect(self._set_covering)
        grid.addWidget(self._by_length, grid.rowCount(), 0, 1, 2)
        self._reset = link_button(
            self.tr("Reset"),
            self.tr("Use the default analysis settings"),
            lambda: self._change(self.tr("Reset Analysis"), AnalysisSettings()),
        )
        grid.addWidget(self._reset, grid.rowCount(), 1)
        document.state.watch_part(lambda state: state.analysis, self._show)

    @property
    def _settings(self) -> AnalysisSettings:
        return self._document.state.value.analysis

    def _check_box(self, text: str) -> QCheckBox:
        box = QCheckBox(text)
        box.clicked.connect(self._set_viewpoints)
        return box

    def _show(self, settings: AnalysisSettings) -> None:
        for name, box in self._used.items():
            box.setChecked(name in settings.viewpoints or name + LINK in settings.viewpoints)
        for name, box in self._linked.items():
            box.setChecked(name + LINK in settings.viewpoints)
            box.setEnabled(self._used[name].isChecked())
        show_value(self._length, settings.min_length)
        show_value(self._depth, settings.max_depth)
        self._by_length.setChecked(settings.covering == Covering.LENGTH)
        self._reset.setEnabled(settings != AnalysisSettings())

    def _set_viewpoints(self) -> None:
        linked = {name for name, box in self._linked.items() if box.isChecked()}
        used = (name for name, box in self._used.items() if box.isChecked())
        viewpoints = tuple(name + LINK if name in linked else name for name in used)
        self._change(self.tr("Change Viewpoints"), replace(self._settings, viewpoints=viewpoints))

    def _set_length(self, notes: int) -> None:
        settings = replace(self._settings, min_length=notes)
        self._change(self.tr("Change Minimum Length"), settings, "min_length")

    def _set_depth(self, levels: int) -> None:
        settings = replace(self._settings, max_depth=levels)
        self._change(self.tr("Change Nesting Depth"), settings, "max_depth")

    def _set_covering(self, by_length: bool) -> None:
        covering = Covering.LENGTH if by_length else Covering.INTEREST
        self._change(self.tr("Change Covering"), replace(self._settings, covering=covering))

    def _change(self, text: str, settings: AnalysisSettings, gesture: str | None = None) -> None:
        changed = replace(self._document.state.value, analysis=settings)
        self._document.change(text, changed, gesture=gesture)
