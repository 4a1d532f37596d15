"""The score with its patterns: a widget that reflows to its width and sets its own height.

Engraving is slow and painting is quick, so only a line in sight whose notes, width or zoom are
new is engraved. Patterns, the highlight and the cursor are painted over cached pictures.
"""

from collections.abc import Callable
from html import escape
from math import inf
from typing import Any

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QGuiApplication,
    QHelpEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from ...core.analysis.structure import Structure
from ...core.music.melody import Melody
from ...core.notation.bars import with_a_bar
from ..widgets.controls import scroll_area_around
from .bands import Band, Lanes, Overlay
from .engraving import Line, Scale
from .idle import when_idle
from .kinds import pattern_description
from .marks import LOCK_LANE, NoteMarks, paint_marks
from .painting import LinePainter, cursor_box
from .pointing import band_at, note_at
from .sheet import Placed, Sheet

STAFF_SPACE = 8  # pixels, at zoom 1
ZOOM_RANGE = (0.5, 4.0)
_NARROWEST = 240
_SCROLL_BAR = 24  # a gain in width that is left unused, or a scroll bar could come and go forever
_SETTLE_MS = 120
_TALLEST = 2**24 - 1  # of any widget
_NO_MELODY = Melody(())


class ScoreView(QWidget):
    pattern_hovered = Signal(object)  # a label, or None
    pattern_clicked = Signal(str, int, int)  # the label, and the occurrence's start and stop
    note_clicked = Signal(int)
    cursor_moved = Signal(QRectF)  # what a scroll area should keep in sight
    painted = Signal()
    _changed = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._structure = Structure()
        self._lanes = Lanes()
        self._is_changing = False  # in sight, from a new melody until `_settle`
        self._zoom = 1.0
        self._highlight: str | None = None
        self._hovered: str | None = None
        self._bands: dict[Line, list[Band]] = {}
        self._reflow_timer = self._timer(self._reflow)
        self._lanes_timer = self._timer(self._fit_lanes)
        self._height_timer = self._timer(self._fit_height, 0)
        self._changed.connect(self._settle, Qt.ConnectionType.QueuedConnection)  # before any paint
        self.setMouseTracking(True)
        self.setMinimumWidth(_NARROWEST)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAccessibleName(self.tr("Score"))
        self._sheet = Sheet(_NO_MELODY, self._scale(), Lanes())
        self.set_melody(None)

    def set_melody(self, melody: Melody | None) -> None:
        """The structure stays, as a variation shares its template's, and so do the lines' places.

        A melody without events shows an empty bar.
        """
        self._melody = with_a_bar(melody) if melody else _NO_MELODY
        self._cursor: int | None = None
        self.marks = NoteMarks()
        self._overlay = Overlay(self._melody, self._structure)
        self._sheet.set_melody(self._melody)
        if not self._sight.isEmpty():
            self._is_changing = True
            self._changed.emit()
        self._sheet_changed()

    def set_structure(self, structure: Structure | None) -> None:
        """None is for one that is still being looked for: the lanes keep their size for it."""
        self._structure = structure or Structure()
        self._overlay = Overlay(self._melody, self._structure)
        self._lanes = self._overlay.lanes if structure else self._lanes
        self._bands.clear()
        self._fit_lanes()
        self.update()

    def set_highlight(self, label: str | None) -> None:
        if label != self._highlight:
            self._highlight = label
            self.update()

    def set_cursor(self, note_index: int | None) -> None:
        places = self._melody.note_places
        known = note_index is not None and 0 <= note_index < len(places)
        self._cursor = note_index if known else None
        self.update()
        if self._cursor is not None:
            self.cursor_moved.emit(self.note_area(self._cursor))

    def mark(self, **marks: Any) -> None:
        """Set fields of `marks`."""
        self.marks = self.marks._replace(**marks)
        self._fit_lanes()
        self.update()

    def set_zoom(self, factor: float) -> None:
        self._zoom = min(max(factor, ZOOM_RANGE[0]), ZOOM_RANGE[1])
        self._reflow()

    def line_of(self, place: int) -> Placed:
        """The line on which an event starts, where it will stand once it is scrolled to."""
        self._settle()
        sheet, sight = self._sheet, self._sight
        placed = sheet.line_of(place, self._ink)
        if placed.top > sight.bottom():
            sheet.engrave_between(placed.top - sight.height(), placed.top, self._ink)
            placed = sheet.line_of(place, self._ink)
        self._fit_height()
        return placed

    def note_area(self, note_index: int) -> QRectF:
        """The column of a note's line, lanes included, in which the note stands."""
        place = self._melody.note_places[note_index]
        line, _, top, bottom = self.line_of(place)
        box = cursor_box(line, next(head for head in line.heads if head.place >= place))
        return QRectF(box.left(), top, box.width(), bottom - top)

    def lines(self) -> list[tuple[Placed, list[Band]]]:
        """Every line with its bands. Engraves whatever was left for later."""
        self._reflow()
        self._settle()
        self._sheet.engrave_between(0, inf, self._ink)
        self._fit_height()
        return [(one, self._bands_on(one.line)) for one in self._sheet.lines_between(0, inf)]

    def bands_between(self, top: float, bottom: float) -> list[tuple[float, Band]]:
        """Each after the height of its line."""
        lines = self._sheet.lines_between(top, bottom)
        return [(one.y, band) for one in lines for band in self._bands_on(one.line)]

    def band_under(self, point: QPointF) -> Band | None:
        return self._under(point)[0]

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._reflow_timer.isActive():
            self._reflow()  # the window may have moved to a screen of another density
        area = QRectF(event.rect())
        self._sheet.engrave_between(area.top(), area.bottom(), self._ink)
        if self._sheet.height != self.height():
            self._height_timer.start()
        self._is_painted = True
        cursor = None if self._cursor is None else self._melody.note_places[self._cursor]
        with QPainter(self) as painter:
            painter.fillRect(area, self.palette().base())
            if self._reflow_timer.isActive():  # stretch the old lines until the resizing pauses
                painter.scale(self.width() / self._sheet.scale.width, 1)
            lines = LinePainter(painter, self.palette(), self._melody)
            for line, y, _, _ in self._sheet.lines_between(area.top(), area.bottom()):
                painter.translate(0, y)
                if self.marks != NoteMarks():
                    paint_marks(painter, self.palette(), self._melody, line, self.marks)
                lines.paint(line, self._bands_on(line), self._hovered or self._highlight, cursor)
                painter.translate(0, -y)
        self.painted.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if not self._is_painted:
            self._reflow()
        elif self._needs_reflow():
            self._reflow_timer.start()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        band, note = self._under(event.position())
        is_clickable = band is not None or note is not None
        self.setCursor(
            Qt.CursorShape.PointingHandCursor if is_clickable else Qt.CursorShape.ArrowCursor
        )
        self._hover(band.pattern.label if band else None)

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        is_left = event.button() == Qt.MouseButton.LeftButton
        band, note = self._under(event.position()) if is_left else (None, None)
        if band:
            self.pattern_clicked.emit(band.pattern.label, *band.span)
        elif note is not None:
            self.note_clicked.emit(note)
        else:
            event.ignore()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            band, _ = self._under(QPointF(event.pos()))
            if band:
                pattern = self._structure.by_label()[band.pattern.label]
                text = escape(pattern_description(pattern, band.span))
                QToolTip.showText(event.globalPos(), f'<p style="white-space:pre">{text}</p>', self)
                return True
        return super().event(event)

    @property
    def _ink(self) -> QColor:
        return self.palette().text().color()

    @property
    def _sight(self) -> QRect:
        return self.visibleRegion().boundingRect()

    def _timer(self, slot: Callable[[], None], interval: int = _SETTLE_MS) -> QTimer:
        timer = QTimer(self, singleShot=True, interval=interval)
        timer.timeout.connect(slot)
        return timer

    def _scale(self) -> Scale:
        ratio = self.devicePixelRatioF()
        return Scale(self.width(), round(STAFF_SPACE * self._zoom * ratio) / ratio, ratio)

    def _needs_reflow(self) -> bool:
        wanted, scale = self._scale(), self._sheet.scale
        return wanted[1:] != scale[1:] or not 0 <= wanted.width - scale.width <= _SCROLL_BAR

    def _reflow(self) -> None:
        if self._reflow_timer.isActive():
            self._reflow_timer.stop()
            self.update()
        if self._needs_reflow():
            self._sheet.set_scale(self._scale())
            self._sheet_changed()

    def _sheet_changed(self) -> None:
        self._is_painted = False
        self._bands.clear()
        # A view in sight keeps its height until it is engraved, rather than jump to an estimate.
        if self._sight.isEmpty() or not self._melody.events:
            self._fit_height()
        when_idle(self, self._engrave_opening)
        self.update()

    def _settle(self) -> None:
        """A new melody, its structure and its marks come one by one, and are shown as one."""
        if self._is_changing:
            self._is_changing = False
            self._fit_lanes()
            self._sheet.engrave_between(self._sight.top(), self._sight.bottom(), self._ink)
            self._fit_height()

    def _engrave_opening(self) -> None:
        """So that a short score has its true height, and is ready when scrolled to."""
        if self.isVisible() and self._sheet.engrave_opening(self._sight.top(), self._ink):
            when_idle(self, self._engrave_opening)
        self._fit_height()

    def _fit_lanes(self) -> None:
        """The first line in sight stays in place. During a drag the lanes keep their size."""
        sheet, lanes = self._sheet, self._lanes
        headroom = LOCK_LANE if self.marks.locked else 0.0
        if self._is_changing or (lanes, headroom) == (sheet.lanes, sheet.headroom):
            return
        sight = self._sight
        if not sight.isEmpty() and QGuiApplication.mouseButtons() != Qt.MouseButton.NoButton:
            lanes = sheet.lanes
            self._lanes_timer.start()
        area = scroll_area_around(self)
        scrolled = area.verticalScrollBar().value() if area else 0
        shift = sheet.set_room(lanes, headroom, watched=sight.top())
        self._bands.clear()
        self._fit_height()
        if area and shift:
            area.verticalScrollBar().setValue(scrolled + shift)
        self.update()

    def _fit_height(self) -> None:
        self.setFixedHeight(min(self._sheet.height, _TALLEST))

    def _bands_on(self, line: Line) -> list[Band]:
        if line not in self._bands:
            self._bands[line] = self._overlay.bands(line, self._sheet.lanes, self._sheet.headroom)
        return self._bands[line]

    def _under(self, point: QPointF) -> tuple[Band | None, int | None]:
        for line, y, _, _ in self._sheet.lines_between(point.y(), point.y()):
            on_line = point - QPointF(0, y)
            return band_at(self._bands_on(line), on_line), note_at(self._melody, line, on_line)
        return None, None

    def _hover(self, label: str | None) -> None:
        if label != self._hovered:
            self._hovered = label
            self.update()
            self.pattern_hovered.emit(label)
