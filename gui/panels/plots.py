"""The plots of the chosen variation. pyqtgraph loads on a thread when they are first shown."""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QStackedWidget

from ..names import tune_name
from ..state import Take
from ..widgets.controls import STRETCH, column, icon_button, label, row, styled
from ..widgets.elided import ElidedLabel
from ..widgets.segments import Segments
from ..workspace import Workspace

if TYPE_CHECKING:
    from ..plots.contours import ContourPlot
    from ..plots.convergence import ConvergencePlot

JOB = "plots"
LEAST_HEIGHT = 146


class PlotsPanel(QFrame):
    def __init__(self, work: Workspace, on_close: Callable[[], object]) -> None:
        super().__init__()
        self._work = work
        self._document = document = work.document
        self._take: Take | None = None
        self._last_chosen: Take | None = None
        self._contours: ContourPlot | None = None
        self._convergence: ConvergencePlot | None = None
        self._title = ElidedLabel("strong")
        self._legend = ElidedLabel("quiet")
        self._legend.setText(
            self.tr("Solid: the variation. Dashed: the template. Below: each note's surprise.")
        )
        self._wants_convergence = False
        views = {False: self.tr("Contours"), True: self.tr("Convergence")}
        self._views = Segments(views, self._choose_view)
        self._views.setFixedWidth(210)
        loading = label(self.tr("Loading the plots…"), "quiet")
        loading.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._stack = QStackedWidget()
        self._stack.addWidget(loading)
        close = icon_button("close", self.tr("Hide the plots"), on_close)
        header = row(self._title, self._legend, STRETCH, self._views, close, spacing=12)
        header.setContentsMargins(8, 0, 0, 0)
        layout = column(header, self._stack, spacing=0, margins=(8, 5))
        layout.setStretch(1, 1)
        styled(self, "card").setLayout(layout)
        self.setMinimumHeight(LEAST_HEIGHT)
        self._views.choose(False)
        document.state.watch_part(
            lambda state: (state.batch and state.batch.run, state.order), self._return_to_top
        )
        document.current.watch(lambda _: self._refresh())
        document.compared.watch(lambda _: self._refresh())
        document.state.watch_part(
            lambda state: (state.template, state.listed, state.names), lambda _: self._refresh()
        )
        document.cursor.watch(lambda _: self._show_cursor())

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _build(self, _: object) -> None:
        from ..plots.contours import ContourPlot

        self._contours = ContourPlot()
        self._stack.addWidget(self._contours)
        self._refresh()

    def _choose_view(self, convergence: bool) -> None:
        self._wants_convergence = convergence
        self._refresh()

    def _return_to_top(self, _: object) -> None:
        """As the list does."""
        self._last_chosen = None
        self._refresh()

    def _refresh(self) -> None:
        """Plot the variation last chosen in this list, or else the one at its top."""
        state = self._document.state.value
        self._last_chosen = self._document.chosen_take or self._last_chosen
        candidates = (self._last_chosen, *state.listed)
        take = self._take = next((each for each in candidates if each in state.listed), None)
        if not (take and state.template and self.isVisible()):
            return
        self._title.setText(tune_name(state, take))
        has_searched = bool(take.variation.convergence)
        self._views.setVisible(has_searched)
        self._legend.setHidden(has_searched and self._wants_convergence)
        if self._contours is None:
            self._load()
        elif has_searched and self._wants_convergence:
            self._show_convergence(take)
        else:
            self._contours.show_take(state.template.melody, take)
            self._stack.setCurrentWidget(self._contours)
            self._show_cursor()

    def _load(self) -> None:
        if JOB not in self._work.jobs.running:
            self._work.jobs.start(
                JOB,
                self.tr("Loading the plots…"),
                lambda _: [import_module("pyqtgraph")],
                on_result=self._build,
                on_failure=self._document.problem.set,
            )

    def _show_convergence(self, take: Take) -> None:
        from ..plots.convergence import ConvergencePlot

        if self._convergence is None:
            self._convergence = ConvergencePlot()
            self._stack.addWidget(self._convergence)
        self._convergence.show_variation(take.variation)
        self._stack.setCurrentWidget(self._convergence)

    def _show_cursor(self) -> None:
        if self._contours:
            tune, note = self._document.cursor.value or (None, 0)
            if tune and tune in (self._take, self._document.state.value.template):
                melody = tune.melody
                self._contours.show_cursor(float(melody.onsets[note] + melody.durations[note] / 2))
            else:
                self._contours.show_cursor(None)
