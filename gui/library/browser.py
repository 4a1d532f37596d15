"""The library's window. Closing it only hides it, and indexing goes on in the status bar."""

from PySide6.QtCore import QEvent, QLocale, QSize, Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QDialog, QMainWindow, QProgressBar

from ...core.library.catalogue import Catalogue
from ..panels.job_status import JobStatus
from ..remembered import recalled_state, remember
from ..state import Template
from ..widgets.actions import action
from ..widgets.controls import STRETCH, column, label, link_button, push_button, row
from ..widgets.elided import ElidedLabel
from ..widgets.notice import Notice
from ..widgets.splitter import Splitter
from ..workspace import Workspace
from .filters import Filters
from .folders import FoldersDialog, ask_for_folder
from .indexer import Indexer
from .preview import Preview
from .table import TuneTable

Keys = QKeySequence.StandardKey

LARGEST_AT_FIRST = QSize(1180, 860)
SHARE_OF_SCREEN = 0.9
MARGIN = 12  # pixels
_STEPS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class LibraryBrowser(QDialog):
    def __init__(self, work: Workspace, window: QMainWindow) -> None:
        super().__init__(window)
        self.setWindowTitle(self.tr("Library"))
        self.setWindowFlag(Qt.WindowType.WindowMaximizeButtonHint)
        self._work = work
        self.indexer = Indexer(self)
        self._filters = Filters()
        self.table = TuneTable()
        self.preview = Preview(work)
        self._lay_out()
        self._add_actions()
        window.statusBar().addPermanentWidget(JobStatus(self.indexer.jobs))
        self._filters.changed.connect(self._search)
        self.table.order_changed.connect(self._search)
        self.table.doubleClicked.connect(self._open)
        self.table.chosen.watch_part(lambda tune: tune and tune.id, self._show_chosen)
        self.indexer.catalogue.watch(self._show_catalogue)
        self.indexer.jobs.changed.connect(self._show_progress)
        self.resize(LARGEST_AT_FIRST.boundedTo(self.screen().availableSize() * SHARE_OF_SCREEN))
        self.restoreGeometry(recalled_state("layout/library"))
        self.splitter.restoreState(recalled_state("layout/library-split"))

    def browse(self) -> None:
        if not self.indexer.job:
            self.indexer.refresh()
        self.show()
        self.raise_()
        self.activateWindow()
        self._start_typing()

    def shut_down(self) -> None:
        self.hide()
        self.indexer.jobs.close()
        self.preview.shut_down()

    def hideEvent(self, event: QHideEvent) -> None:
        remember("layout/library", self.saveGeometry())
        remember("layout/library-split", self.splitter.saveState())

    def changeEvent(self, event: QEvent) -> None:
        """Files change while the user is in other programs. Cancelled indexing stays so."""
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            catalogue = self.indexer.catalogue.value
            has_own = not all(each.is_built_in for each in catalogue.collections)
            if has_own and not (self.indexer.job or catalogue.unread or self.indexer.problem.value):
                self.indexer.refresh()
        super().changeEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _STEPS and self._filters.isAncestorOf(self.focusWidget()):
            self.table.setFocus(Qt.FocusReason.MouseFocusReason)  # which chooses no row itself
            QApplication.sendEvent(self.table, event)
        else:
            super().keyPressEvent(event)

    def _lay_out(self) -> None:
        problem = Notice("alarm")
        self.indexer.problem.watch(problem.tell)
        self._away = Notice("caution")
        self.splitter = Splitter(8)
        self.splitter.addWidget(self.table)
        self.splitter.addWidget(self.preview)
        self.splitter.setSizes([550, 450])
        self._found = label(role="strong")
        self._stage = ElidedLabel("quiet")
        self._bar = QProgressBar(textVisible=False)
        self._bar.setFixedWidth(140)
        self._bar.setAccessibleName(self.tr("Indexing"))
        self._toggle = link_button("", "", self._toggle_indexing)
        self._skipped = link_button("", self.tr("Show the skipped files"), self._show_folders)
        status = row(self._found, self._skipped, STRETCH, self._stage, self._bar, self._toggle)
        self._open_button = push_button(self.tr("&Open as Template"), self._open)
        self._open_button.setDefault(True)
        buttons = row(
            push_button(self.tr("&Add Folder…"), lambda: ask_for_folder(self.indexer, self)),
            push_button(self.tr("&Folders…"), self._show_folders),
            STRETCH,
            self._open_button,
            push_button(self.tr("Close"), self.reject),
        )
        parts = self._filters, problem, self._away, status, self.splitter, buttons
        layout = column(*parts, margins=(MARGIN, MARGIN))
        layout.setStretchFactor(self.splitter, 1)
        self.setLayout(layout)

    def _add_actions(self) -> None:
        self.addAction(action(self, self.tr("Search"), self._start_typing, Keys.Find))
        self.addAction(action(self, self.tr("Refresh"), self.indexer.refresh, "F5"))
        self.preview.play.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.table.insertAction(self.table.actions()[0], self.preview.play)

    def _start_typing(self) -> None:
        self._filters.text.setFocus()
        self._filters.text.selectAll()

    def _search(self, *, is_update: bool = False) -> None:
        table, catalogue = self.table, self.indexer.catalogue.value
        tunes = catalogue.search(
            self._filters.query, table.sorted_by, descending=table.is_descending
        )
        (table.show_update if is_update else table.show_results)(tunes)
        found, total = (QLocale().toString(len(each)) for each in (tunes, catalogue.tunes))
        text = self.tr("Tunes: {total}") if found == total else self.tr("Tunes: {found} of {total}")
        self._found.setText(text.format(found=found, total=total))
        self._open_button.setEnabled(bool(tunes))

    def _show_catalogue(self, catalogue: Catalogue) -> None:
        self._filters.offer(catalogue)
        self._search(is_update=True)
        away = self.tr("{folder} is not available. Its tunes will be back when it is.")
        self._away.tell(*(away.format(folder=each.folder) for each in catalogue.away))
        self._skipped.setText(self.tr("{count} skipped").format(count=len(catalogue.skipped)))
        self._skipped.setVisible(bool(catalogue.skipped))
        self._show_progress()

    def _show_progress(self) -> None:
        job, unread = self.indexer.job, self.indexer.catalogue.value.unread
        left = self.tr("Yet to be read for their mode and length: {count}")
        waiting = left.format(count=QLocale().toString(unread)) if unread else ""
        self._stage.setText(self.tr("Looking for tunes…") if job and not job.total else waiting)
        self._bar.setVisible(job is not None)
        if job:
            self._bar.setRange(0, job.total)
            self._bar.setValue(job.done)
        idle = self.tr("Resume") if unread else self.tr("Refresh")
        self._toggle.setText(self.tr("Cancel") if job else idle)
        self._toggle.setAccessibleName(self._toggle.text())

    def _toggle_indexing(self) -> None:
        if self.indexer.job:
            self.indexer.jobs.cancel_all()
        else:
            self.indexer.refresh()

    def _show_chosen(self, _: object) -> None:
        self.preview.follow(self.table.chosen.value)

    def _show_folders(self) -> None:
        FoldersDialog(self.indexer, self).open()

    def _open(self) -> None:
        """With no tune chosen, the first is shown rather than opened unseen."""
        if self.table.chosen.value:
            self.preview.when_read(self._adopt)
        else:
            self.table.selectRow(0)
            self.table.setFocus()

    def _adopt(self, template: Template) -> None:
        self.hide()
        self._work.opener.adopt(self.tr("Open from the Library"), template)
