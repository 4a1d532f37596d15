"""Learns a style from a folder, and keeps it among the user's own."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from ...core.formats.keeping import prepare_folder, unused_path
from ...core.learning.adapt import Adapted
from ...core.learning.folder import MOST_IN_RUNS, RUN, learn_style, read_examples
from ...core.messages import DoinuError
from ...core.progress import Progress
from ...core.styles.library import STYLE_SUFFIX
from ..own_styles import styles_folder
from ..sentences import say
from ..style_messages import learning_report
from ..tasks.saving import LONGEST_STEM, file_stem
from ..widgets.controls import column, holding, label, plain_tip
from ..workspace import Workspace
from .folder_dialog import FolderDialog, Steps


class LearningDialog(FolderDialog):
    def __init__(self, work: Workspace, parent: QWidget) -> None:
        super().__init__(work.jobs, parent)
        self._document = work.document
        self._name = QLineEdit(maxLength=LONGEST_STEM)
        self._name.setAccessibleName(self.tr("Name of the style"))
        self.folder_edit.textChanged.connect(self._suggest_name)
        self._drop = QCheckBox(self.tr("Leave out tunes full of repeated notes"))
        tip = self.tr(
            "Those with {percent}% or more of their notes in runs of at least {run} on one pitch. "
            "They teach a style to drone."
        )
        self._drop.setToolTip(plain_tip(tip.format(percent=round(100 * MOST_IN_RUNS), run=RUN)))
        self._heading = label(role="heading", wrap=True)
        self._report = label(wrap=True)
        self._report.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._results = holding(column(self._heading, self._report, margins=(14, 12)), "card")
        purpose = self.tr(
            "Doinu learns from the MusicXML, MIDI, ABC and kern files in a folder and its "
            "subfolders. Twenty tunes are enough to start with."
        )
        name = column(label(self._name.accessibleName(), "strong"), self._name, spacing=4)
        title = self.tr("Learn a Style from a Folder")
        self.lay_out(title, purpose, [name, self._drop], self._results, self.tr("Learn"))

    def work(self) -> Callable[[Progress], Steps]:
        folder, drop = self.folder, self._drop.isChecked()
        stem = file_stem(self._name.text().strip() or folder.name)
        stage = self.tr("Learning…")

        def steps(progress: Progress) -> Steps:
            prepare_folder(styles_folder())
            examples = read_examples(folder, drop_repetitive=drop, progress=progress)
            progress(0, 0)
            yield partial(self.show_skipped, examples.skipped)
            yield partial(self.show_stage, stage)
            yield partial(self._keep, stem, learn_style(stem, examples, progress))

        return steps

    def _suggest_name(self, folder: str) -> None:
        self._name.setPlaceholderText(Path(folder.strip()).name)

    def _keep(self, stem: str, adapted: Adapted) -> None:
        """On the window's thread, so that a cancelled job leaves no file."""
        path = unused_path(styles_folder() / f"{stem}{STYLE_SUFFIX}")
        try:
            adapted.style.save(path)
        except DoinuError as error:
            self.problem.tell(say(error.message))
            return
        self._heading.setText(self.tr("“{name}” is now the chosen style").format(name=path.stem))
        lines = list(map(say, learning_report(adapted)))
        if path.stem != stem:
            lines.append(self.tr("Your earlier style “{name}” was kept.").format(name=stem))
        self._report.setText("\n".join(lines))
        self._results.setToolTip(plain_tip(str(path)))
        self._results.show()
        self.offer_to_close()
        self._document.steer(self.tr("Change Style"), style=str(path))
