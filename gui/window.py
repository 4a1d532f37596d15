"""The main window: it places the panels around one workspace, and guards the way out."""

from pathlib import Path

from PySide6.QtCore import QMargins, QMimeData, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QHideEvent, QResizeEvent
from PySide6.QtWidgets import QMainWindow, QSizePolicy, QToolBar, QToolButton, QWidget

from .examples import examples
from .menus import Menus
from .panels.generate_button import generate_button
from .panels.job_status import JobStatus
from .panels.scores import Scores
from .panels.sidebar import Sidebar
from .panels.source_choosers import SourceChoosers
from .panels.template import TemplatePanel
from .panels.variations import VariationsPanel
from .remembered import keep_checked, recalled_state, remember
from .state import Tune
from .theme import Theme
from .transport import Transport
from .widgets.controls import holding, label, row
from .widgets.deferred import Deferred
from .workspace import Workspace

LARGEST_AT_LAUNCH = QSize(1600, 1000)
FRAME = QMargins(8, 48, 8, 8)  # generous, as its true size is known only once the window shows
TOOL_ICONS = QSize(18, 18)
GENERATE_PANEL_LINES = 19  # of text, with its sections folded
NARROWEST_SCORES = 120  # digits of the system's font: what the editing bar needs
LONGEST_UNSEEN = 200  # ms
STATUS_TIME = 8000  # ms


class MainWindow(QMainWindow):
    completed = Signal()

    def __init__(self, path: Path | None = None, *, is_first: bool = True) -> None:
        """Opens `path`, or else the first example. The first window offers what a crash left."""
        super().__init__()
        self._is_first = is_first
        self._may_discard = False
        self.is_complete = False
        self._plots: QWidget | None = None
        self._classify: QWidget | None = None
        self.theme = Theme(self)
        self.work = work = Workspace(self)
        work.opener.open_first(path, examples()[0])
        self.transport = Transport(work.playback)
        self.transport.play_requested.connect(work.performer.play_current)
        self._menus = Menus(work, self.theme, self.transport, self)
        self.setMenuBar(self._menus)
        self._add_tool_bars()
        self._add_panels()
        self._add_status_bar()
        self.theme.apply()  # last, or each widget would be styled again whenever it is nested
        self.setAcceptDrops(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.resize(LARGEST_AT_LAUNCH.boundedTo(self.screen().availableSize().shrunkBy(FRAME)))
        self.restoreGeometry(recalled_state("layout/window"))
        work.document.state.watch_part(lambda state: state.name, self._show_title)
        work.document.current.watch(self._show_tempo)

    def show_when_ready(self) -> None:
        """With its first melody if that comes quickly, which spares a flash of empty window."""
        patience = QTimer(self, singleShot=True)
        patience.timeout.connect(self.show)
        patience.start(LONGEST_UNSEEN)
        self.work.jobs.ended.connect(lambda: patience.start(0) if patience.isActive() else None)

    def hideEvent(self, event: QHideEvent) -> None:
        remember("layout/window", self.saveGeometry())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_width()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _file_in(event.mimeData()) or _text_in(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        if path := _file_in(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)  # after a move, its source deletes it
            event.accept()
            self.work.opener.open(path)
        elif text := _text_in(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self.work.importer.take_dropped(text)

    def closeEvent(self, event: QCloseEvent) -> None:
        closing = self.work.projects.closing
        if self._may_discard or not closing.is_needed:
            self.work.close()
        else:
            event.ignore()
            closing.settle(lambda may_close: self.discard_and_close() if may_close else None)

    def discard_and_close(self) -> None:
        self._may_discard = True
        self.close()

    def _add_tool_bars(self) -> None:
        menus = self._menus
        files = QToolBar(self.tr("File"))
        files.addActions([menus.open, menus.browse, menus.save])
        for button in files.findChildren(QToolButton):
            if button.defaultAction():
                button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        files.addActions([menus.undo, menus.redo])
        files.addSeparator()
        scores = QToolBar(self.tr("Scores"))
        gap = QWidget()
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        scores.addWidget(gap)
        scores.addActions([menus.zoom_out, menus.zoom_in])
        scores.addSeparator()
        scores.addAction(menus.classify)
        scores.addWidget(generate_button(menus.generate, self.work.jobs))
        for bar in (files, self.transport, scores):
            bar.setMovable(False)
            bar.setIconSize(TOOL_ICONS)
            self.addToolBar(bar)

    def _add_panels(self) -> None:
        work, document = self.work, self.work.document
        height = GENERATE_PANEL_LINES * self.fontMetrics().height()
        generate = self._generate_panel = Deferred(self._build_generate_panel, height=height)
        patterns = self._patterns_panel = Deferred(self._build_patterns_panel)
        sidebar = Sidebar({self.tr("Patterns"): patterns, self.tr("Generate"): generate})
        self._sidebar = sidebar
        document.conflict.watch(self._show_conflict)
        self._choosers = SourceChoosers(work)
        template = TemplatePanel(work, self._choosers)
        self._template = template
        self._variations = VariationsPanel(work, self._menus.generate, self._menus.plots)
        self._scores = Scores(document, template, self._variations)
        self._columns = row(sidebar, self._scores, spacing=0)
        self.setCentralWidget(holding(self._columns))
        template.area.setFocus()
        template.score.painted.connect(self._complete_soon, Qt.ConnectionType.SingleShotConnection)

    def _complete_soon(self) -> None:
        QTimer.singleShot(0, self, self._complete)

    def _complete(self) -> None:
        """Whatever the first score need not wait for."""
        from .panels.selection_bar import SelectionBar
        from .space_key import SpaceKey

        work = self.work
        self._patterns_panel.fill()
        self._generate_panel.fill()
        self._variations.complete()
        self._menus.add_editing(self._template)
        self._menus.add_steering()
        work.importer.declined.connect(self._choosers.show_what_was_read)
        usual_hint = self._hint.text()
        work.editor.hint.watch(lambda hint: self._hint.setText(hint or usual_hint))
        SpaceKey(self)
        SelectionBar(work.document, work.note_actions, self._variations)
        self._menus.plots.changed.connect(self._show_plots)
        keep_checked(self._menus.plots, "layout/plots")
        self._menus.classify.toggled.connect(self._show_classify)
        keep_checked(self._menus.classify, "layout/classify")
        work.generator.keep_warm()
        self._guard_work()
        self.is_complete = True
        self.completed.emit()

    def _guard_work(self) -> None:
        projects = self.work.projects
        projects.told.connect(lambda text: self.statusBar().showMessage(text, STATUS_TIME))
        projects.unsaved.watch_part(lambda _: projects.unsaved.has_present, self.setWindowModified)
        state = self.work.document.state
        projects.unsaved.watch_part(lambda _: state.value.name, self._show_title)
        if self._is_first:
            projects.offer_leftovers(self.work)

    def _build_patterns_panel(self) -> QWidget:
        from .panels.patterns import PatternsPanel

        return PatternsPanel(self.work)

    def _build_generate_panel(self) -> QWidget:
        from .panels.generate import GeneratePanel

        return GeneratePanel(self.work)

    def _show_plots(self) -> None:
        from .panels.plots import PlotsPanel

        action = self._menus.plots
        is_wanted = action.isChecked() and action.isEnabled()
        if is_wanted and self._plots is None:
            self._plots = PlotsPanel(self.work, action.toggle)
            self._scores.add_plots(self._plots)
        if self._plots:
            self._plots.setVisible(is_wanted)

    def _show_classify(self, is_wanted: bool) -> None:
        from .classify.panel import ClassifyPanel

        if self._classify is None:
            self._classify = ClassifyPanel(self.work, self._menus.classify)
            self._columns.addWidget(self._classify)
        self._classify.setVisible(is_wanted)
        self._share_width()

    def _share_width(self) -> None:
        """Where both side panels would squeeze the scores, Classify takes the other's place."""
        scores = self.width() - 2 * self._sidebar.width()
        is_tight = scores < NARROWEST_SCORES * self.fontMetrics().horizontalAdvance("0")
        self._sidebar.setHidden(is_tight and self._menus.classify.isChecked())

    def _show_conflict(self, conflict: str) -> None:
        if conflict:
            self._sidebar.reveal(self._generate_panel)
            if self._sidebar.isHidden():
                self._menus.classify.setChecked(False)

    def _add_status_bar(self) -> None:
        bar = self.statusBar()
        bar.setSizeGripEnabled(False)
        hint = self.tr(
            "Space plays. Click a note or a coloured band to hear it. "
            "Drag across notes to lock or regenerate them."
        )
        self._hint = label(hint, "quiet")
        bar.addWidget(holding(row(self._hint, margins=(10, 1))))
        bar.addPermanentWidget(JobStatus(self.work.jobs))
        self.work.saver.saved.connect(lambda text: bar.showMessage(text, STATUS_TIME))

    def _show_title(self, name: str) -> None:
        name = name.replace("[*]", "[*][*]")  # Qt puts the modified mark at an odd one
        self.setWindowTitle(f"{name}[*] – Doinu" if name else "Doinu[*]")

    def _show_tempo(self, tune: Tune | None) -> None:
        if tune:
            self.transport.set_melody(tune.melody)


def _text_in(data: QMimeData) -> str:
    """A dragged link also comes as text."""
    return "" if data.hasUrls() else data.text().strip()


def _file_in(data: QMimeData) -> Path | None:
    return next((Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()), None)
