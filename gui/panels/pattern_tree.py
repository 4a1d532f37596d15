"""One structure as a tree. Pointing at a row lights its pattern, and a click plays it."""

from collections.abc import Mapping, Sequence
from itertools import count

from PySide6.QtCore import QEvent, QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import (
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
)

from ...core.analysis.labels import colour_of
from ...core.analysis.structure import Pattern, Structure
from ..score.colours import is_dark, palette_colour
from ..score.kinds import kind_name, kind_of
from ..score.painting import PIN_WIDTH, paint_pin
from ..widgets.controls import plain_tip, styled
from ..workspace import Workspace

LABEL = Qt.ItemDataRole.UserRole
KIND = Qt.ItemDataRole.UserRole + 1
COLOUR = Qt.ItemDataRole.UserRole + 2
IS_PINNED = Qt.ItemDataRole.UserRole + 3
NUMBERS = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class PatternTree(QTreeWidget):
    def __init__(self, work: Workspace, name: str) -> None:
        super().__init__()
        self._work = work
        self._document = document = work.document
        self._rows: list[QTreeWidgetItem] = []
        self._clicks: dict[str, count[int]] = {}
        self._empty_text = ""
        styled(self, "patterns").setAccessibleName(name)
        self._set_up_columns()
        self.setItemDelegateForColumn(0, _LabelAndKind(self))
        self.setIndentation(14)
        self.setUniformRowHeights(True)
        self.setExpandsOnDoubleClick(False)
        self.setMouseTracking(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # The selection shows the highlight, or else the chosen pattern.
        self.setSelectionMode(QTreeWidget.SelectionMode.NoSelection)
        self.itemClicked.connect(self._play)
        document.highlight.watch(lambda _: self._show_highlight())
        work.reviser.chosen.watch(lambda _: self._show_highlight())

    def show_patterns(self, patterns: Sequence[Pattern], empty_text: str) -> None:
        self._empty_text = empty_text
        scrolled = self.verticalScrollBar().value()
        self._rows.clear()
        self._clicks.clear()
        self.clear()
        self._add(self.invisibleRootItem(), patterns, Structure(tuple(patterns)).by_label())
        self.expandAll()
        self.updateGeometries()
        self.verticalScrollBar().setValue(scrolled)
        self._show_highlight()

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize(200, 96)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(self.itemAt(event.position().toPoint()))

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self._point_at(None)
        return super().viewportEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if (row := self.currentItem()) and not event.modifiers():
            self._point_at(row)
            self._work.reviser.choose(row.data(0, LABEL))
            if event.key() == Qt.Key.Key_Delete:
                self._work.pattern_actions.reject.trigger()
            elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
                self._play(row)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:  # the right one asks for a menu, not sound
            super().mouseReleaseEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_keyboard = event.reason() == QContextMenuEvent.Reason.Keyboard
        pattern = self._pattern_of(self.currentItem() if by_keyboard else self.itemAt(event.pos()))
        if pattern and (template := self._document.state.value.template):
            self._work.note_actions.pop_up(self, event.globalPos(), template, pattern)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._point_at(None)
        super().focusOutEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._rows:
            super().paintEvent(event)
            return
        with QPainter(self.viewport()) as painter:
            painter.setPen(self.palette().placeholderText().color())
            flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
            painter.drawText(
                self.viewport().rect().adjusted(12, 0, -12, 0), flags, self._empty_text
            )

    def _set_up_columns(self) -> None:
        columns = {
            self.tr("Pattern"): self.tr("What its occurrences have in common"),
            self.tr("Notes"): self.tr("Its length in notes"),
            self.tr("Times"): self.tr("How often it occurs"),
            self.tr("Interest"): self.tr("How unlikely it is to recur this often by chance"),
        }
        self.setHeaderLabels(list(columns))
        header = self.header()
        header.setStretchLastSection(False)
        header.setSectionsMovable(False)
        header.setMinimumSectionSize(20)
        for place, tip in enumerate(columns.values()):
            self.headerItem().setToolTip(place, tip)
            if place:
                self.headerItem().setTextAlignment(place, NUMBERS)
                header.setSectionResizeMode(place, QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)

    def _add(
        self, parent: QTreeWidgetItem, patterns: Sequence[Pattern], whole: Mapping[str, Pattern]
    ) -> None:
        for pattern in patterns:
            name = f"{pattern.label}: {kind_of(pattern)}"
            if pattern.pinned:
                name = self.tr("{pattern}, pinned").format(pattern=name)
            figures = (
                str(pattern.length),
                # A pin may have just one of its occurrences under this parent.
                str(len((whole[pattern.label] if pattern.pinned else pattern).occurrences)),
                f"{pattern.interest:.1f}" if pattern.borne_out else "≠",
            )
            row = QTreeWidgetItem(parent, ["", *figures])
            row.setData(0, LABEL, pattern.label)
            row.setData(0, KIND, kind_name(pattern.viewpoint))
            row.setData(0, IS_PINNED, pattern.pinned)
            row.setData(0, COLOUR, colour_of(pattern))
            row.setData(0, Qt.ItemDataRole.AccessibleTextRole, name)
            for place in (0, self.columnCount() - 1):
                row.setToolTip(place, plain_tip(f"{name} ({pattern.viewpoint})"))
            for place in range(1, self.columnCount()):
                row.setTextAlignment(place, NUMBERS)
            self._rows.append(row)
            self._add(row, pattern.children, whole)

    def _pattern_of(self, row: QTreeWidgetItem | None) -> Pattern | None:
        return self._work.reviser.patterns.get(row.data(0, LABEL)) if row else None

    def _point_at(self, row: QTreeWidgetItem | None) -> None:
        self._document.highlight.set(self._pattern_of(row))

    def _show_highlight(self) -> None:
        chosen = self._work.reviser.chosen.value
        pattern = self._document.highlight.value or (chosen and chosen.pattern)
        self.clearSelection()
        named = [row for row in self._rows if pattern and row.data(0, LABEL) == pattern.label]
        # A variation made under other settings may use the label for another pattern.
        if named and self._pattern_of(named[0]) == pattern:
            if chosen and pattern == chosen.pattern and self.currentItem() not in named:
                self.setCurrentItem(named[0])
            for row in named:
                row.setSelected(True)
            if not (self.underMouse() or self.hasFocus()):
                self.scrollToItem(named[0])

    def _play(self, row: QTreeWidgetItem) -> None:
        """Each click plays the next occurrence, so that they can be compared by ear."""
        template, pattern = self._document.state.value.template, self._pattern_of(row)
        if template and pattern:
            turn = next(self._clicks.setdefault(pattern.label, count()))
            span = pattern.occurrences[turn % len(pattern.occurrences)]
            self._work.reviser.choose(pattern.label, span)
            self._work.performer.play(template, *span)


class _LabelAndKind(QStyledItemDelegate):
    def paint(
        self,
        painter: QPainter,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> None:
        super().paint(painter, option, index)
        label, metrics, cell = index.data(LABEL), option.fontMetrics, QRectF(option.rect)
        colour = palette_colour(index.data(COLOUR), is_dark(option.palette))
        chip = cell.adjusted(1, 2.5, 0, -2.5)
        pin = QRectF(0, 0, PIN_WIDTH * metrics.ascent() * index.data(IS_PINNED), metrics.ascent())
        room = int(cell.width() - pin.width()) - 14
        label = metrics.elidedText(label, Qt.TextElideMode.ElideMiddle, max(room, 40))
        chip.setWidth(max(22, metrics.horizontalAdvance(label) + 8))
        pin.moveTo(chip.right() + 3, cell.center().y() - pin.height() / 2)
        rest = cell.adjusted(chip.width() + pin.width() + 7, 0, 0, 0)
        kind = metrics.elidedText(index.data(KIND), Qt.TextElideMode.ElideRight, int(rest.width()))
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(colour)
        painter.setBrush(QColor(colour.red(), colour.green(), colour.blue(), 70))
        painter.drawRoundedRect(chip, 4, 4)
        painter.setPen(option.palette.text().color())
        painter.drawText(chip, Qt.AlignmentFlag.AlignCenter, label)
        painter.drawText(rest, Qt.AlignmentFlag.AlignVCenter, kind)
        paint_pin(painter, pin)
        painter.restore()
