"""Generates in a cluster's style, which is learned once and kept among the user's own styles."""

from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path

from PySide6.QtWidgets import QWidget

from ....core.classification.clusters.clustering import Cluster
from ....core.classification.clusters.repertoire import Repertoire
from ....core.formats.keeping import prepare_folder, unused_path
from ....core.messages import DoinuError
from ....core.progress import Progress
from ....core.styles.library import STYLE_SUFFIX
from ....core.styles.style import Style
from ...own_styles import styles_folder
from ...remembered import recalled_text, remember
from ...sentences import say
from ...tasks.saving import file_stem
from ...widgets.controls import column, label, push_button
from ...widgets.notice import Notice
from ...workspace import Workspace

JOB = "cluster style"


class Styling(QWidget):
    def __init__(self, work: Workspace) -> None:
        super().__init__()
        self._work = work
        self._offered: tuple[Repertoire, Cluster] | None = None
        self._button = push_button("", self._start_or_cancel)
        self._note = label(role="small", wrap=True)
        self._problem = Notice("alarm")
        self.setLayout(column(self._button, self._note, self._problem, spacing=4))
        work.jobs.changed.connect(self._show_state)
        self._note.hide()
        self._show_state()

    def offer(self, repertoire: Repertoire, cluster: Cluster) -> None:
        self._offered = repertoire, cluster
        self._problem.tell()

    def _show_state(self) -> None:
        offer, cancel = self.tr("Generate in this cluster's style"), self.tr("Cancel learning")
        self._button.setText(cancel if JOB in self._work.jobs.running else offer)

    def _start_or_cancel(self) -> None:
        if JOB in self._work.jobs.running or not self._offered:
            self._work.jobs.cancel(JOB)
            return
        repertoire, cluster = self._offered
        self._problem.tell()
        key = _key(repertoire, cluster)
        if (kept := Path(recalled_text(key))).is_file():
            self._generate(kept, repertoire)
            return
        source = repertoire.own_folder.name if repertoire.own_folder else self.tr("Folk")
        stem = file_stem(f"{source[:16]} {cluster.number}, {say(cluster.name)}")
        lineage = self._work.document.state.value.lineage

        def learn(progress: Progress) -> Iterator[Style]:
            from ....core.classification.clusters.styling import cluster_style

            prepare_folder(styles_folder())
            yield cluster_style(stem, repertoire, cluster.members, progress)

        def keep(style: Style) -> None:
            """On the window's thread, so that a cancelled job leaves no file."""
            path = unused_path(styles_folder() / f"{stem}{STYLE_SUFFIX}")
            try:
                style.save(path)
            except DoinuError as error:
                self._problem.tell(say(error.message))
                return
            remember(key, str(path))
            if self._work.document.state.value.lineage == lineage:  # or it was for another melody
                self._generate(path, repertoire)

        text = self.tr("Learning the cluster's style…")
        self._work.jobs.start(JOB, text, learn, on_result=keep, on_failure=self._problem.tell)

    def _generate(self, path: Path, repertoire: Repertoire) -> None:
        notes = [self.tr("Kept among your styles as “{name}”.").format(name=path.stem)]
        if not repertoire.own_folder:
            notes.append(self.tr("Its Essen songs are for non-commercial use only."))
        self._note.setText(" ".join(notes))
        self._note.show()
        self._work.document.steer(self.tr("Change Style"), style=str(path))
        self._work.generator.start()


def _key(repertoire: Repertoire, cluster: Cluster) -> str:
    """Of the setting that names the style of these very tunes."""
    tunes = (repertoire.members[each] for each in sorted(cluster.members))
    identity = repertoire.own_folder, [(each.file, each.number, each.stamp) for each in tunes]
    return f"cluster-styles/{sha256(ascii(identity).encode()).hexdigest()[:16]}"
