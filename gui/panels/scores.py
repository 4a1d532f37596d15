"""The middle of the window: the template above its variations."""

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QFrame, QWidget

from ..document import Document
from ..remembered import recalled_state, remember
from ..widgets.controls import column, styled
from ..widgets.notice import Notice
from ..widgets.splitter import Splitter
from .template import TemplatePanel

GAP = 10
ABOVE_FIRST_VARIATION = 74  # pixels of headings
LEAST_FOR_SCORES = 470  # pixels: a line of each, with their headings
LEAST_TO_EDIT = 170  # pixels: a line of the template, with its bands and words
PLOTS_SHARE = 0.28


class Scores(QFrame):
    """The template's score takes at most half the room, until the user moves the divider.

    A divider that was moved is remembered, for each set of panes. A double click frees it again.
    """

    def __init__(self, document: Document, template: TemplatePanel, variations: QWidget) -> None:
        super().__init__()
        self._document = document
        self._template = template
        self._is_users_split = False
        self._plots: QWidget | None = None
        self._dividers: list[QWidget] = []
        problem = Notice("alarm", lambda: document.problem.set(""))
        self._splitter = Splitter(GAP)
        self._splitter.addWidget(template)
        self._splitter.addWidget(variations)
        self._splitter.setStretchFactor(0, 1)
        self._splitter.splitterMoved.connect(self._leave_to_user)
        layout = column(problem, self._splitter, spacing=GAP, margins=(GAP, GAP))
        layout.setStretchFactor(self._splitter, 1)
        styled(self, "desk").setLayout(layout)
        self._soon = QTimer(self, singleShot=True)
        self._soon.timeout.connect(self._share_height)
        for widget in (template.score, template.area, variations):
            widget.installEventFilter(self)
        document.problem.watch(problem.tell)
        document.state.watch_part(lambda state: bool(state.takes), self._start_afresh)

    def add_plots(self, plots: QWidget) -> None:
        self._plots = plots
        self._splitter.addWidget(plots)
        plots.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._soon.start()
        elif watched is self._plots and event.type() in (QEvent.Type.Show, QEvent.Type.Hide):
            self._start_afresh(None)
        elif event.type() == QEvent.Type.MouseButtonDblClick and watched in self._dividers:
            remember(self._key, "")
            self._start_afresh(None)
            return True
        return False

    @property
    def _key(self) -> str:
        if self._plots and not self._plots.isHidden():
            return "layout/split-with-plots"
        return "layout/split" if self._document.state.value.takes else "layout/split-alone"

    def _leave_to_user(self) -> None:
        self._is_users_split = True
        self._watch_dividers()
        remember(self._key, self._splitter.saveState())

    def _watch_dividers(self) -> None:
        self._dividers = [self._splitter.handle(n) for n in range(1, self._splitter.count())]
        for divider in self._dividers:
            divider.installEventFilter(self)

    def _start_afresh(self, _: object) -> None:
        self._is_users_split = self._splitter.restoreState(recalled_state(self._key))
        if self._is_users_split:
            self._watch_dividers()
        if self.isVisible():
            self._share_height()  # at once, or the first variation would be painted twice
        self._soon.start()

    def _share_height(self) -> None:
        if self._is_users_split:
            return
        room = sum(self._splitter.sizes())
        plots = 0
        if self._plots and not self._plots.isHidden():
            spare = min(round(room * PLOTS_SHARE), room - LEAST_FOR_SCORES)
            plots = max(self._plots.minimumHeight(), spare)
            room -= plots
        if self._document.state.value.takes:
            around = self._template.height_around_score()
            fair_share = (room - around - ABOVE_FIRST_VARIATION) // 2
            if self._document.is_editing.value:
                fair_share = max(fair_share, LEAST_TO_EDIT)
            height = around + min(self._template.score.height(), fair_share)
        else:
            height = room - 1  # the splitter still grants the invitation its minimum
        self._splitter.setSizes([height, room - height, plots])
