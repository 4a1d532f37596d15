"""A full score that scrolls, in which a part and a range of bars are picked."""

from bisect import bisect_right
from itertools import accumulate

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QApplication

from ...core.music.choices import SKYLINE, Skyline
from ..score.engraving import tinted
from .score_lines import SPACE, Engraved, ScoreLines

Key = Qt.Key

_NAMES = 104  # the width of their column
_NUMBERS = 18  # the height of their row
_WASH = 0.2
_REACH = 2  # staff spaces that the wash covers above and below a staff


class FullScoreView(QAbstractScrollArea):
    part_picked = Signal(int)
    bars_picked = Signal(int, int)  # by their numbers

    def __init__(self, lines: ScoreLines, names: dict[int, str]) -> None:
        super().__init__()
        self._lines, self._names = lines, names
        self._part: int | Skyline = 0
        self._range = (0, 0)
        self._tops: list[float] = [0]
        self._anchor = self._cursor = 0  # indexes of bars
        self._pressed_at: QPointF | None = None
        self._has_cursor = False
        self.setAccessibleName(self.tr("Full score"))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(round(5 * SPACE))
        lines.changed.connect(self._follow_lines)

    def mark(self, part: int | Skyline, first: int, last: int) -> None:
        self._part, self._range = part, (first, last)
        self.viewport().update()

    def reveal(self, number: int) -> None:
        numbers = self._lines.plan.numbers
        if number in numbers:
            self._anchor = self._cursor = numbers.index(number)
            self._reveal(self._cursor)

    def area_of(self, staff: int, bar: int) -> QRectF | None:
        """In the viewport, once its line is engraved."""
        index = self._line_of(bar)
        line = self._lines.line(index) if self._lines.bars else None
        if line is None:
            return None
        left, right = line.page.bars[bar - self._lines.bars[index].start]
        top, bottom = line.page.staves[staff]
        area = QRectF(QPointF(left, top - _REACH) * SPACE, QPointF(right, bottom + _REACH) * SPACE)
        return area.translated(self._corner(index))

    def resizeEvent(self, event: QResizeEvent) -> None:
        top_bar = self._lines.bars[self._line_at(0)].start if self._lines.bars else 0
        self._lines.fit(self.viewport().width() - _NAMES, self.devicePixelRatioF())
        self._follow_lines()
        self._reveal(top_bar)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), self.palette().base())
            shown = range(self._line_at(0), self._line_at(self.viewport().height()) + 1)
            lines = {index: self._lines.line(index) for index in shown if self._lines.bars}
            for index, line in lines.items():
                if line:
                    self._paint_line(painter, index, line)
            if not any(lines.values()):
                painter.setPen(self.palette().placeholderText().color())
                centred = Qt.AlignmentFlag.AlignCenter
                painter.drawText(self.viewport().rect(), centred, self.tr("Engraving…"))
        if shown.stop < len(self._lines.bars):
            self._lines.line(shown.stop)  # so that it is ready to be scrolled to

    def mousePressEvent(self, event: QMouseEvent) -> None:
        found = self._at(event.position())
        if event.button() != Qt.MouseButton.LeftButton or found is None:
            return
        staff, bar = found
        self._pressed_at = event.position()
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._pick_to(bar)
        else:
            self._anchor = self._cursor = bar
            self.part_picked.emit(self._lines.plan.parts[staff])

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is None:
            return
        point, scroll = event.position(), self.verticalScrollBar()
        if (point - self._pressed_at).manhattanLength() >= QApplication.startDragDistance():
            beyond = min(0, point.y()) + max(0, point.y() - self.viewport().height())
            scroll.setValue(scroll.value() + round(beyond))
            if found := self._at(point):
                self._pick_to(found[1])

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, last = Key(event.key()), len(self._lines.plan.numbers) - 1
        parts = list(self._names)
        bars = {Key.Key_Left: self._cursor - 1, Key.Key_Right: self._cursor + 1}
        bars |= {Key.Key_Home: 0, Key.Key_End: last}
        if key in (Key.Key_Up, Key.Key_Down):
            place = parts.index(self._part) if self._part is not SKYLINE else 0
            place += 1 if key == Key.Key_Down else -1
            self.part_picked.emit(parts[min(max(place, 0), len(parts) - 1)])
        elif key in bars and last >= 0:
            bar, self._has_cursor = min(max(bars[key], 0), last), True
            if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
                self._pick_to(bar)
            else:
                self._anchor = self._cursor = bar
        else:
            super().keyPressEvent(event)
            return
        self._reveal(self._cursor)
        self.viewport().update()

    def _pick_to(self, bar: int) -> None:
        self._cursor = bar
        self.bars_picked.emit(*sorted(self._lines.plan.numbers[b] for b in (self._anchor, bar)))

    def _reveal(self, bar: int) -> None:
        """Its line; or the chosen staff there, where the line is taller than the view."""
        if not self._lines.bars:
            return
        index, parts, scroll = self._line_of(bar), self._lines.plan.parts, self.verticalScrollBar()
        top, bottom, height = self._tops[index], self._tops[index + 1], self.viewport().height()
        if bottom - top > height and self._part is not SKYLINE:
            middle = top + (bottom - top) * (parts.index(self._part) + 0.5) / len(parts)
            top = min(max(top, middle - height / 2), bottom - height)
            bottom = top + height
        scroll.setValue(round(min(top, max(scroll.value(), bottom - height))))

    def _follow_lines(self) -> None:
        self._tops = list(accumulate((_NUMBERS + h for h in self._lines.heights), initial=0.0))
        height = self.viewport().height()
        self.verticalScrollBar().setPageStep(height)
        self.verticalScrollBar().setMaximum(max(0, round(self._tops[-1]) - height))
        self.viewport().update()

    def _line_of(self, bar: int) -> int:
        return bisect_right(self._lines.bars, bar, key=lambda bars: bars.start) - 1

    def _line_at(self, y: float) -> int:
        index = bisect_right(self._tops, y + self.verticalScrollBar().value()) - 1
        return max(0, min(index, len(self._lines.bars) - 1))

    def _corner(self, index: int) -> QPointF:
        top = round(self._tops[index]) - self.verticalScrollBar().value()
        return QPointF(_NAMES, top + _NUMBERS)

    def _at(self, point: QPointF) -> tuple[int, int] | None:
        """The nearest staff and bar."""
        index = self._line_at(point.y())
        line = self._lines.line(index) if self._lines.bars else None
        if line is None:
            return None
        place, staves = (point - self._corner(index)) / SPACE, line.page.staves
        staff = min(range(len(staves)), key=lambda staff: abs(sum(staves[staff]) / 2 - place.y()))
        bar = bisect_right([left for left, _ in line.page.bars[1:]], place.x())
        return staff, self._lines.bars[index].start + bar

    def _paint_line(self, painter: QPainter, index: int, line: Engraved) -> None:
        palette, plan, corner = self.palette(), self._lines.plan, self._corner(index)
        wash = QColor(palette.color(palette.ColorGroup.Active, palette.ColorRole.Highlight))
        accent, (first, last) = QColor(wash), self._range
        wash.setAlphaF(_WASH)
        chosen = [staff for staff, part in enumerate(plan.parts) if self._part in (part, SKYLINE)]
        for bar, (left, _) in zip(self._lines.bars[index], line.page.bars, strict=True):
            areas = [area for staff in chosen if (area := self.area_of(staff, bar))]
            if first <= plan.numbers[bar] <= last:
                painter.fillRect(areas[0].united(areas[-1]), wash)
            if bar == self._cursor and self._has_cursor and self.hasFocus():
                painter.setPen(accent)
                painter.drawRect(areas[0].united(areas[-1]))
            if bar == 0 or plan.numbers[bar] != plan.numbers[bar - 1]:
                painter.setPen(palette.placeholderText().color())
                painter.drawText(corner + QPointF(left * SPACE, 0), str(plan.numbers[bar]))
        painter.drawPixmap(corner, tinted(QPixmap.fromImage(line.picture), palette.text().color()))
        for staff, (top, bottom) in enumerate(line.page.staves):
            if staff == 0 or plan.parts[staff] != plan.parts[staff - 1]:
                font = self.font()
                font.setBold(staff in chosen)
                painter.setFont(font)
                painter.setPen(palette.text().color())
                box = QRectF(6, corner.y() + top * SPACE, _NAMES - 6, (bottom - top) * SPACE)
                name = painter.fontMetrics().elidedText(
                    self._names[plan.parts[staff]], Qt.TextElideMode.ElideRight, round(box.width())
                )
                painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, name)
        painter.setFont(self.font())
