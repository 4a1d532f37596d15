"""What the tabs have in common: each classifies the current tune for as long as it is in sight."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from ...core.progress import Progress
from ..state import Tune
from ..widgets.controls import column, label, link_button, row
from ..widgets.notice import Notice
from ..workspace import Workspace

T = TypeVar("T")
PAUSE = 300  # ms after an edit, so that typing is never slowed


class Section(QWidget, Generic[T]):
    """A subclass gives `classify` and `show_verdict`, and lays its results out in `body`.

    Controls that must stay in sight after a failure go in `controls`.
    """

    def __init__(self, work: Workspace, job_text: str) -> None:
        super().__init__()
        self.work = work
        self.controls, self.body = QWidget(), QWidget()
        self._kind, self._job_text = f"classify {type(self).__name__}", job_text
        self._learning = f"learn {type(self).__name__}"
        self._asked: Tune | None = None
        self._is_answered = False
        self._problem = Notice("alarm")
        self._stopped = QWidget()
        again = self.tr("Try again")
        self._stopped.setLayout(
            row(label(self.tr("No answer yet."), "quiet"), link_button(again, again, self.refresh))
        )
        self._stopped.hide()
        layout = column(self.controls, self._problem, self._stopped, self.body)
        layout.addStretch()
        self.setLayout(layout)
        self._pause = QTimer(self, singleShot=True)
        self._pause.timeout.connect(self._follow)
        work.document.current.watch(self._follow_soon, owner=self)
        work.jobs.ended.connect(self._end)

    def classify(self, tune: Tune, progress: Progress) -> Iterable[T]:
        """Runs off the window's thread. Each verdict replaces the one before."""
        raise NotImplementedError

    def lesson(self) -> Callable[[Progress], object] | None:
        """What is still to be learned before `classify`. Turning to another tune lets it go on."""
        return None

    def show_verdict(self, tune: Tune, verdict: T) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        """Classify again, as after a change of settings."""
        self._asked = None
        for kind in (self._kind, self._learning):
            self.work.jobs.cancel(kind)
        self._follow()

    def showEvent(self, event: QShowEvent) -> None:
        self._pause.start(0)

    def hideEvent(self, event: QHideEvent) -> None:
        self._pause.stop()

    def _follow_soon(self, tune: Tune | None) -> None:
        if tune is not self._asked:
            self._asked = None
            self.work.jobs.cancel(self._kind)
            self.body.setEnabled(False)  # it is about another tune
            self._pause.start(PAUSE if self.work.document.is_editing.value else 0)

    def _follow(self) -> None:
        tune = self.work.document.current.value
        if tune is None or tune is self._asked or not self.isVisible():
            return
        self._asked, self._is_answered = tune, False
        self._problem.tell()
        self._stopped.hide()
        self.body.setEnabled(False)
        if not tune.melody.notes:
            self._fail(self.tr("There are no notes to classify yet."))
        elif (learn := self.lesson()) is None:
            self.work.jobs.start(
                self._kind,
                self._job_text,
                partial(self.classify, tune),
                on_result=partial(self._show, tune),
                on_failure=self._fail,
            )
        elif self._learning not in self.work.jobs.running:
            self.work.jobs.start(
                self._learning,
                self._job_text,
                lambda progress: [learn(progress)],
                on_result=lambda _: self.refresh(),
                on_failure=self._fail,
            )

    def _show(self, tune: Tune, verdict: T) -> None:
        self._is_answered = True
        self.show_verdict(tune, verdict)
        self.body.setEnabled(True)
        self.body.show()

    def _fail(self, sentence: str) -> None:
        self._is_answered = True
        self._problem.tell(sentence)
        self.body.hide()

    def _end(self, kind: str) -> None:
        if kind in (self._kind, self._learning) and self._asked and not self._is_answered:
            self.body.hide()
            self._stopped.show()
