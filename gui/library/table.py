"""The tunes that a search found. The chosen one stays chosen, and in place, as more arrive."""

from collections.abc import Sequence
from functools import partial
from operator import attrgetter

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from ...core.library.catalogue import Column, Listing
from ...core.library.folding import place_of
from ..names import key_name, meter_name
from ..watched import Watched
from ..widgets.actions import action
from ..widgets.controls import plain_tip, styled

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole

COLUMNS = tuple(Column)
_TOP = QModelIndex()
_WIDTHS_IN_DIGITS = (0, 26, 18, 9, 14, 7, 22)  # the title takes the rest


def cells_of(tune: Listing) -> tuple[str, ...]:
    return (
        tune.title,
        place_of(tune.origin),
        tune.tune_type,
        meter_name(tune.meter) if tune.meter else "",
        key_name(tune.key) if tune.key else "",
        str(tune.note_count or ""),
        tune.collection.name,
    )


class _Model(QAbstractTableModel):
    def __init__(self, headings: Sequence[str], parent: QTableView) -> None:
        super().__init__(parent)
        self._headings = headings
        self.tunes: Sequence[Listing] = ()

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.tunes)

    def columnCount(self, parent: Index = _TOP) -> int:
        return len(COLUMNS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> str | None:
        is_heading = role == Role.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self._headings[section] if is_heading else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> str | None:
        if role not in (Role.DisplayRole, Role.ToolTipRole):
            return None
        text = cells_of(self.tunes[index.row()])[index.column()]
        return text if role == Role.DisplayRole else plain_tip(text)


class TuneTable(QTableView):
    order_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.chosen = Watched[Listing | None](None)
        self._is_filling = False
        headings = (
            self.tr("Title"),
            self.tr("Origin"),
            self.tr("Type"),
            self.tr("Metre"),
            self.tr("Key"),
            self.tr("Notes"),
            self.tr("Collection"),
        )
        self._model = _Model(headings, self)
        styled(self, "table").setModel(self._model)
        self.setAccessibleName(self.tr("Tunes"))
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerItem)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        self._set_up_columns(headings)
        self.selectionModel().currentRowChanged.connect(self._follow)

    @property
    def tunes(self) -> Sequence[Listing]:
        return self._model.tunes

    @property
    def sorted_by(self) -> Column:
        return COLUMNS[self.horizontalHeader().sortIndicatorSection()]

    @property
    def is_descending(self) -> bool:
        return self.horizontalHeader().sortIndicatorOrder() == Qt.SortOrder.DescendingOrder

    def show_results(self, tunes: Sequence[Listing]) -> None:
        """Of another search or order."""
        self._fill(tunes)
        self.scrollToTop()
        self.scrollTo(self.currentIndex())

    def show_update(self, tunes: Sequence[Listing]) -> None:
        """Of the same search. The rows in sight stay there."""
        top = self.verticalScrollBar().value()
        if [tune.id for tune in tunes] == [tune.id for tune in self.tunes]:
            self._model.tunes = tunes
            self.viewport().update()
            return
        is_chosen_in_sight = self.viewport().rect().intersects(self.visualRect(self.currentIndex()))
        row = self.currentIndex().row() if is_chosen_in_sight else top
        anchor = self.tunes[row] if top or is_chosen_in_sight else None
        self._fill(tunes)
        self.updateGeometries()
        moved_to = self._row_of(anchor)
        self.verticalScrollBar().setValue(top if moved_to is None else top + moved_to - row)

    def _fill(self, tunes: Sequence[Listing]) -> None:
        self._is_filling = True
        self._model.beginResetModel()
        self._model.tunes = tunes
        self._model.endResetModel()
        if (row := self._row_of(self.chosen.value)) is not None:
            self.setCurrentIndex(self._model.index(row, 0))
        self._is_filling = False
        self._follow()

    def _row_of(self, tune: Listing | None) -> int | None:
        """A tune whose file has changed is listed anew, under another id."""
        if tune is None:
            return None
        place = attrgetter("number", "file", "collection")
        wanted = place(tune)
        return next((row for row, each in enumerate(self.tunes) if place(each) == wanted), None)

    def _follow(self) -> None:
        if not self._is_filling:
            row = self.currentIndex().row()
            # Tab makes the first row current, but does not mark it.
            flag = self.selectionModel().SelectionFlag
            self.selectionModel().select(self.currentIndex(), flag.ClearAndSelect | flag.Rows)
            self.chosen.set(self.tunes[row] if row >= 0 else None)

    def _set_up_columns(self, headings: Sequence[str]) -> None:
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setHighlightSections(False)
        header.setSortIndicatorShown(True)
        header.setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        header.sortIndicatorChanged.connect(self.order_changed)
        for section, (heading, digits) in enumerate(zip(headings, _WIDTHS_IN_DIGITS, strict=True)):
            header.resizeSection(section, self.fontMetrics().horizontalAdvance("0" * digits))
            text = self.tr("Sort by {column}").format(column=heading)
            self.addAction(action(self, text, partial(self._sort, section), f"Ctrl+{section + 1}"))
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)

    def _sort(self, section: int) -> None:
        turns = self.sorted_by is COLUMNS[section] and not self.is_descending
        order = Qt.SortOrder.DescendingOrder if turns else Qt.SortOrder.AscendingOrder
        self.horizontalHeader().setSortIndicator(section, order)
