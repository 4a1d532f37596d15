"""What the dialogs share: a folder to choose, a job with progress, and the files it skipped."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from os.path import expanduser
from pathlib import Path

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QLineEdit,
    QPlainTextEdit,
    QProgressBar,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from ...core.formats.folders import NoTunes, Skipped
from ...core.progress import Progress
from ..jobs import Jobs
from ..sentences import say
from ..tasks.folders import last_folder
from ..widgets.controls import STRETCH, Item, column, holding, label, row, scrolling
from ..widgets.notice import Notice

JOB = "folder"
WIDTH_IN_DIGITS = 76
SKIPPED_LINES = 5
MARGIN = 16  # pixels
_LAST_FOLDER = "tunes-folder"

# Runs on a job's thread, and yields what is to be done on the window's.
Steps = Iterator[Callable[[], object]]


class FolderDialog(QDialog):
    def __init__(self, jobs: Jobs, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._jobs = jobs
        self.folder_edit = QLineEdit()
        self.folder_edit.setAccessibleName(self.tr("Folder"))
        self.folder_edit.textChanged.connect(self._refresh)
        self.problem = Notice("alarm")
        self._buttons = QDialogButtonBox()
        self._start = self._buttons.addButton("", QDialogButtonBox.ButtonRole.ActionRole)
        self._start.clicked.connect(self._begin)
        self._close = self._buttons.addButton("", QDialogButtonBox.ButtonRole.RejectRole)
        self._buttons.rejected.connect(self.reject)
        self._stage = ""
        self._status = label(role="quiet")
        self._bar = QProgressBar(textVisible=False)
        self._progress = holding(column(self._status, self._bar, spacing=4))
        self._skipped_count = label(role="strong")
        self._skipped_list = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self._skipped_list.setAccessibleName(self.tr("Skipped files"))
        self._skipped_list.setMinimumHeight(SKIPPED_LINES * self.fontMetrics().lineSpacing())
        self._skipped_list.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        skipped = column(self._skipped_count, spacing=4)
        skipped.addWidget(self._skipped_list, stretch=1)
        self._skipped = holding(skipped)

    def lay_out(
        self, title: str, purpose: str, options: Sequence[Item], outcome: QWidget, verb: str
    ) -> None:
        self.setWindowTitle(title)
        self._start.setText(verb)
        choose = QPushButton(self.tr("Choose…"), autoDefault=False)
        choose.clicked.connect(self._ask_for_tunes)
        heading = label(self.tr("Folder"), "strong")
        self._form = holding(
            column(column(heading, row(self.folder_edit, choose), spacing=4), *options, spacing=12)
        )
        self._outcome = outcome
        parts = self._form, self._progress, self.problem, outcome, self._skipped, STRETCH
        body = column(label(purpose, wrap=True), *parts, spacing=14, margins=(MARGIN, 0))
        body.setStretchFactor(self._skipped, 100)
        self._body = holding(body)
        # On a low screen the rest scrolls, and the buttons stay.
        self._area = scrolling(self._body)
        self._area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        buttons = row(self._buttons, margins=(MARGIN, 0))
        self.setLayout(column(self._area, buttons, spacing=MARGIN, margins=(0, MARGIN)))
        self.resize(self.fontMetrics().horizontalAdvance("0" * WIDTH_IN_DIGITS), 0)
        self._clear()
        self._jobs.changed.connect(self._refresh)
        self._refresh()
        self._fit_height()

    @property
    def folder(self) -> Path:
        # Path.expanduser raises for an unknown user.
        return Path(expanduser(self.folder_edit.text().strip())).absolute()  # noqa: PTH111

    def work(self) -> Callable[[Progress], Steps]:
        """The job for the form as it stands."""
        raise NotImplementedError

    def run(self, stage: str, work: Callable[[Progress], Steps]) -> None:
        def steps(progress: Progress) -> Steps:
            try:
                yield from work(progress)
            except NoTunes as error:
                yield partial(self.show_skipped, error.skipped)
                raise

        self.problem.tell()
        self._stage = stage
        self._jobs.start(JOB, stage, steps, on_result=self._take, on_failure=self._fail)

    def show_stage(self, stage: str) -> None:
        self._stage = stage
        self._refresh()

    def show_skipped(self, skipped: Sequence[Skipped]) -> None:
        lines = (f"{say(each.entry.name)}: {say(each.reason)}" for each in skipped)
        self._skipped_count.setText(self.tr("Skipped: {count}").format(count=len(skipped)))
        self._skipped_list.setPlainText("\n".join(" ".join(line.split()) for line in lines))
        self._skipped.setVisible(bool(skipped))

    def offer_to_close(self) -> None:
        """So that Enter does not do the work again."""
        self._close.setDefault(True)

    def ask_for_folder(self, caption: str, start: Path, use: Callable[[Path], object]) -> None:
        dialog = QFileDialog(self, caption, str(start))
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setFileMode(QFileDialog.FileMode.Directory)
        dialog.fileSelected.connect(lambda name: use(Path(name)))
        dialog.open()

    def reject(self) -> None:
        """Cancel and Escape stop the work first, and close the dialog only when it is idle."""
        if JOB in self._jobs.running:
            self._jobs.cancel(JOB)
        else:
            super().reject()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._jobs.cancel(JOB)
        super().closeEvent(event)

    def _ask_for_tunes(self) -> None:
        start = Path(str(QSettings().value(_LAST_FOLDER, str(last_folder()))))
        self.ask_for_folder(
            self.tr("Choose a Folder of Tunes"),
            start,
            lambda folder: self.folder_edit.setText(str(folder)),
        )

    def _begin(self) -> None:
        QSettings().setValue(_LAST_FOLDER, str(self.folder))
        self._clear()
        self.run(self.tr("Reading tunes…"), self.work())

    def _clear(self) -> None:
        self._start.setDefault(True)
        self._outcome.hide()
        self._skipped.hide()

    def _take(self, step: Callable[[], object]) -> None:
        step()
        self._fit_height()

    def _fail(self, sentence: str) -> None:
        self.problem.tell(sentence)
        self._fit_height()

    def _fit_height(self) -> None:
        """Qt makes no room by itself for text that wraps, and lets a dialog grow off the screen."""
        if layout := self._body.layout():
            layout.activate()
        around = self._buttons.sizeHint().height() + 3 * MARGIN
        wanted = self._body.heightForWidth(self.width()) + around
        screen = self.screen().availableGeometry()
        frame = self.frameGeometry().height() - self.height()
        self.resize(self.width(), min(wanted, screen.height() - frame))
        overhang = self.y() + self.height() + frame - (screen.y() + screen.height())
        if self.isVisible() and overhang > 0:
            self.move(self.x(), self.y() - overhang)

    def _refresh(self) -> None:
        job = self._jobs.running.get(JOB)
        was_idle = self._form.isEnabled()
        if job and was_idle:
            self._bar.setFocus()  # or it would pass to Cancel, and a second Enter would press that
        self._form.setEnabled(job is None)
        self._start.setEnabled(job is None and bool(self.folder_edit.text().strip()))
        self._outcome.setEnabled(job is None)
        self._close.setText(self.tr("Cancel") if job else self.tr("Close"))
        self._progress.setVisible(job is not None)
        if job:
            self._bar.setRange(0, job.total if job.done else 0)  # an empty range shows as busy
            self._bar.setValue(job.done)
            share = f" {job.done / job.total:.0%}" if job.done and job.total else ""
            self._status.setText(self._stage + share)
        elif not was_idle:
            (self._close if self._close.isDefault() else self.folder_edit).setFocus()
        if was_idle == bool(job):
            self._fit_height()
