"""The running job's name, progress and Cancel button, for the status bar."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from ..jobs import Jobs
from ..widgets.controls import link_button, row
from ..widgets.elided import ElidedLabel

PATIENCE = 120  # ms; a quicker job would only flicker


class JobStatus(QWidget):
    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._jobs = jobs
        self._text = ElidedLabel("quiet")
        self._bar = QProgressBar(textVisible=False)
        self._bar.setFixedWidth(160)
        cancel = link_button(self.tr("Cancel"), self.tr("Cancel"), jobs.cancel_all)
        self.setLayout(row(self._text, self._bar, cancel))
        self._delay = QTimer(self, singleShot=True, interval=PATIENCE)
        self._delay.timeout.connect(self.show)
        jobs.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        job = next(reversed(self._jobs.running.values()), None)
        if job is None:
            self._delay.stop()
            self.hide()
            return
        self._text.setText(job.text)
        self._bar.setRange(0, job.total if job.done else 0)  # an empty range shows as busy
        self._bar.setValue(job.done)
        if not self._delay.isActive():
            self._delay.start()
