"""Analyses a whole folder under the window's settings, and saves its tables."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLocale, Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QPushButton, QWidget

from ...core.formats.keeping import REPLACED_FOLDER
from ...core.messages import Message
from ...core.progress import Progress
from ...core.surveys.survey import Means, Survey, summary, survey_folder
from ...core.surveys.tables import write_tables
from ..sentences import say
from ..widgets.controls import STRETCH, column, holding, label, row
from ..workspace import Workspace
from .folder_dialog import FolderDialog, Steps


class SurveyDialog(FolderDialog):
    def __init__(self, work: Workspace, parent: QWidget) -> None:
        super().__init__(work.jobs, parent)
        self._document = work.document
        self._survey: Survey | None = None
        self._tables = column()
        self._saved = label(role="quiet", wrap=True)
        save = QPushButton(self.tr("Save Tables…"), autoDefault=False)
        save.clicked.connect(self._ask_where)
        self._results = holding(column(self._tables, row(save, STRETCH), self._saved))
        purpose = self.tr(
            "Finds the patterns of every tune in a folder and its subfolders, with the settings "
            "of the Patterns panel, and shows how much they explain."
        )
        self.lay_out(self.tr("Analyse a Folder"), purpose, [], self._results, self.tr("Analyse"))

    def work(self) -> Callable[[Progress], Steps]:
        folder, settings = self.folder, self._document.state.value.analysis

        def steps(progress: Progress) -> Steps:
            yield partial(self._show, survey_folder(folder, settings, progress))

        return steps

    def _show(self, survey: Survey) -> None:
        self._survey = survey
        if (item := self._tables.takeAt(0)) and (earlier := item.widget()):
            earlier.hide()
            earlier.deleteLater()
        self._tables.addWidget(self._table(summary(survey)))
        self._saved.hide()
        self._results.show()
        self.show_skipped(survey.skipped)

    def _table(self, rows: list[Means]) -> QWidget:
        grid = QGridLayout()
        grid.setContentsMargins(14, 10, 14, 10)
        grid.setHorizontalSpacing(20)
        grid.setColumnStretch(0, 1)
        for means in rows:
            if not means.with_contours:
                _add_line(grid, self._headings(means))
            _add_line(grid, list(map(label, self._cells(means))))
        return holding(grid, "card")

    def _headings(self, means: Means) -> list[QLabel]:
        group = self.tr("All tunes ({count})")
        if means.only_contour_tunes:
            group = self.tr("Tunes that use contours ({count})")
        tips = {
            self.tr("Coverage"): self.tr("The mean share of notes in a melodic pattern."),
            self.tr("Bits a note"): self.tr("The mean compression. Lower is better."),
            self.tr("Uncovered"): self.tr("Tunes without any melodic pattern."),
        }
        columns = (label(name, "quiet", tip=tip) for name, tip in tips.items())
        return [label(group.format(count=means.tunes), "strong"), *columns]

    def _cells(self, means: Means) -> list[str]:
        number = QLocale().toString
        return [
            self.tr("With contours") if means.with_contours else self.tr("Without contours"),
            self.tr("{percent}%").format(percent=number(100 * means.coverage, "f", 1)),
            number(means.compression, "f", 2),
            str(means.uncovered),
        ]

    def _ask_where(self) -> None:
        self.ask_for_folder(self.tr("Save the Tables In"), self.folder.parent, self._save)

    def _save(self, folder: Path) -> None:
        survey = self._survey
        assert survey

        def steps(progress: Progress) -> Steps:
            yield partial(self._show_saved, *write_tables(survey, folder, say, progress))

        self.run(self.tr("Saving tables…"), steps)

    def _show_saved(self, written: list[Path], moved: list[Message]) -> None:
        folder, names = written[0].parent, ", ".join(path.name for path in written)
        text = self.tr("Saved in {folder}: {names}.").format(folder=folder, names=names)
        if moved:
            kept = self.tr("Earlier files of those names are now in its subfolder “{name}”.")
            text += " " + kept.format(name=REPLACED_FOLDER)
        self._saved.setText(text)
        self._saved.show()


def _add_line(grid: QGridLayout, cells: list[QLabel]) -> None:
    line = grid.rowCount()
    for place, cell in enumerate(cells):
        side = Qt.AlignmentFlag.AlignRight if place else Qt.AlignmentFlag.AlignLeft
        grid.addWidget(cell, line, place, side)
