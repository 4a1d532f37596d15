"""A short ranking: names, what each belongs to, and a figure."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from ...widgets.controls import plain_tip, styled

_SOURCE_DIGITS = 10  # the width of a middle column


class Ranks(QTreeWidget):
    def __init__(self, name: str, headings: Sequence[str], most_in_sight: int) -> None:
        super().__init__()
        self._most_in_sight = most_in_sight
        styled(self, "table").setAccessibleName(name)
        self.setHeaderLabels(list(headings))
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setAllColumnsShowFocus(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        header = self.header()
        header.setStretchLastSection(False)
        header.setSectionsMovable(False)
        header.resizeSection(1, self.fontMetrics().horizontalAdvance("0" * _SOURCE_DIGITS))
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.setSectionResizeMode(len(headings) - 1, QHeaderView.ResizeMode.ResizeToContents)

    @property
    def row(self) -> int:
        return self.currentIndex().row()

    def choose(self, row: int) -> None:
        self.setCurrentIndex(self.model().index(row, 0))

    def show_rows(self, rows: Sequence[Sequence[str]]) -> None:
        self.clear()
        for texts in rows:
            item = QTreeWidgetItem(self, [" ".join(text.split()) for text in texts])
            last = len(texts) - 1
            item.setTextAlignment(last, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            for place in range(last):
                item.setToolTip(place, plain_tip("\n".join(texts[:last])))
        self.ensurePolished()
        rows_height = min(len(rows), self._most_in_sight) * self.sizeHintForRow(0)
        self.setFixedHeight(rows_height + self.header().sizeHint().height() + 2 * self.frameWidth())
        self.setVisible(bool(rows))
