"""Places the current tune among clusters, and guesses its origin and type.

Clustering is a job of its own, so that choosing another tune does not start it again.
"""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QCoreApplication

from ....core.classification.clusters.clustering import Clustering
from ....core.classification.clusters.matrices import Kind
from ....core.classification.clusters.reading import read_repertoire
from ....core.classification.clusters.repertoire import shipped_repertoire
from ....core.classification.origins.model import Guess, guesses_for
from ....core.progress import Progress
from ...state import Tune
from ...user_folders import cache_folder
from ...widgets.controls import column, holding, label, link_button, row, rule
from ...widgets.notice import Notice
from ...workspace import Workspace
from ..collection import CollectionChooser
from ..section import Section
from ..skipped import SkippedNotice
from .clusters import Clusters, Place
from .matrices import Matrices
from .method import MethodRow
from .origins import Origins

JOB = "clustering"


class Answer(NamedTuple):
    guesses: list[Guess]
    place: Place | None  # None while there are no clusters


class StyleTab(Section[Answer]):
    def __init__(self, work: Workspace) -> None:
        super().__init__(work, QCoreApplication.translate("StyleTab", "Placing the tune…"))
        self._clustering: Clustering | None = None
        built_in = self.tr("Folk tunes of Europe and China")
        self.collection = CollectionChooser("clusters", built_in, self._cluster, needs_labels=False)
        self._method = MethodRow(self._cluster)
        self._status = label(role="quiet")
        self._action = link_button("", "", self._cancel_or_retry)
        self._waiting = holding(row(self._status, self._action))
        self._failure, self._skipped = Notice("alarm"), SkippedNotice()
        notices = (self._waiting, self._failure, self._skipped)
        self.controls.setLayout(column(self.collection, self._method, *notices, spacing=4))
        matrices = Matrices()
        self._clusters, self._origins = Clusters(work, matrices), Origins()
        self._matrices = holding(column(rule(), label(self.tr("Matrices"), "heading"), matrices))
        self.body.setLayout(
            column(self._origins.summary, self._clusters, rule(), self._origins, self._matrices)
        )
        self.body.hide()
        work.jobs.changed.connect(self._show_status)
        self._cluster()

    def classify(self, tune: Tune, progress: Progress) -> Iterator[Answer]:
        clustering, melody = self._clustering, tune.melody
        place = Place(clustering, melody, clustering.neighbour_of(melody)) if clustering else None
        yield Answer(guesses_for(melody), place)

    def show_verdict(self, tune: Tune, verdict: Answer) -> None:
        self._origins.show_guesses(verdict.guesses)
        if verdict.place:
            self._clusters.show_place(verdict.place)
        for part in (self._clusters, self._matrices):
            part.setVisible(bool(verdict.place))

    def _cluster(self) -> None:
        self._clustering = None
        self._failure.tell()
        self._skipped.tell()
        method = self._method.kind.value, self._method.distance.value
        self.work.jobs.start(
            JOB,
            self.tr("Clustering the tunes…"),
            partial(_clustered, self.collection.path, *method),
            on_result=self._adopt,
            on_failure=self._failure.tell,
        )
        if self.collection.path:  # the shipped clusters come too soon to be worth hiding
            self.refresh()

    def _adopt(self, clustering: Clustering) -> None:
        self._clustering = clustering
        self._skipped.show_skipped(clustering.repertoire.skipped)
        self.refresh()

    def _show_status(self) -> None:
        job = self.work.jobs.running.get(JOB)
        self._waiting.setVisible(not self._clustering and bool(self.collection.path or not job))
        counted = job and job.total and f"{job.text} {job.done / job.total:.0%}"
        self._status.setText(counted or (job.text if job else self.tr("No clusters yet.")))
        self._action.setText(self.tr("Cancel") if job else self.tr("Try again"))
        self._action.setAccessibleName(self._action.text())

    def _cancel_or_retry(self) -> None:
        if JOB in self.work.jobs.running:
            self.work.jobs.cancel(JOB)
        else:
            self._cluster()


def _clustered(
    path: Path | None, kind: Kind, distance: str, progress: Progress
) -> Iterator[Clustering]:
    tunes = read_repertoire(path, cache_folder("clusters"), progress) if path else None
    yield Clustering(tunes or shipped_repertoire(), kind, distance, progress)
