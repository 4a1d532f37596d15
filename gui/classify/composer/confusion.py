"""Which composers the classifier takes for which."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QTableWidget, QTableWidgetItem, QWidget

from ....core.classification.composers.trial import Trial
from ...sentences import say
from ...widgets.controls import column, label, styled

_DEEPEST_TINT = 0.55  # text stays legible on it


class ConfusionDialog(QDialog):
    def __init__(self, trial: Trial, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("Confusion Matrix"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        count = len(trial.classes)
        self.table = table = styled(QTableWidget(count, count + 1), "table")
        table.setAccessibleName(self.windowTitle())
        table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        table.setTabKeyNavigation(False)
        table.setShowGrid(False)
        table.setHorizontalHeaderLabels([*trial.classes, self.tr("Right")])
        table.setVerticalHeaderLabels(trial.classes)
        for line, counts in enumerate(trial.confusion.tolist()):
            self._fill(line, counts)
        table.resizeColumnsToContents()
        table.horizontalHeader().setStretchLastSection(True)
        table.setSizeAdjustPolicy(QTableWidget.SizeAdjustPolicy.AdjustToContents)
        how = self.tr(
            "A row holds one composer's pieces, and a column those that were given one answer. "
            "Each piece was judged by a model that had heard nothing of its work."
        )
        close = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        close.rejected.connect(self.reject)
        measured = label(" ".join(map(say, trial.remarks)), wrap=True)
        self.setLayout(
            column(measured, table, label(how, "quiet", wrap=True), close, margins=(14, 14))
        )
        self.resize(self.sizeHint().boundedTo(self.screen().availableSize() * 0.9))

    def _fill(self, line: int, counts: Sequence[int]) -> None:
        total = sum(counts)
        for answer, count in enumerate(counts):
            if count:
                tint = QColor(self.palette().accent().color())
                tint.setAlphaF(_DEEPEST_TINT * (count / total) ** 0.7)
                self._put(line, answer, str(count)).setBackground(tint)
        self._put(line, len(counts), f"{counts[line] / total:.0%}")

    def _put(self, line: int, place: int, text: str) -> QTableWidgetItem:
        cell = QTableWidgetItem(text)
        cell.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
        self.table.setItem(line, place, cell)
        return cell
