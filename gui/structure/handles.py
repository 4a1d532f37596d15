"""The template's bands under the pointer: a click chooses one, and its ends can be dragged."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QApplication, QToolTip

from ...core.analysis.decisions import Decisions
from ...core.analysis.revising import Revision
from ...core.messages import DoinuError
from ..score.bands import Band
from ..score.colours import is_dark, pattern_colour
from ..score.selectable import SelectableScore
from ..sentences import say
from ..widgets.controls import plain_tip
from ..workspace import Workspace

GRIP = 7  # pixels inside a band's end
HANDLE = 5  # pixels wide
Type = QEvent.Type


@dataclass
class _Drag:
    band: Band
    is_start: bool
    pressed: QPointF
    revision: Revision  # as it was at the press
    shift: int | None = None  # in notes; None until the press proves to be a drag


class BandHandles(QObject):
    def __init__(self, work: Workspace, score: SelectableScore) -> None:
        super().__init__(score)
        self._document, self._reviser, self._score = work.document, work.reviser, score
        self._drag: _Drag | None = None
        score.installEventFilter(self)
        score.painted.connect(self._paint)
        work.reviser.chosen.watch(lambda _: score.update())
        work.reviser.sought.connect(self._reveal)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent):
            if event.type() == Type.MouseMove:
                return self._move(event)
            if event.button() == Qt.MouseButton.LeftButton:
                is_release = event.type() == Type.MouseButtonRelease
                return self._release() if is_release else self._press(event)
        elif isinstance(event, QContextMenuEvent) and event.reason() == event.Reason.Mouse:
            self._choose_at(QPointF(event.pos()))
        elif self._drag and isinstance(event, QKeyEvent):
            event.accept()  # no shortcut may change the notes under a drag
            if event.type() == Type.KeyPress and event.key() == Qt.Key.Key_Escape:
                self._preview(self._drag.revision.decisions)
                self._drag.shift = 0
                self._release()
            return True
        return False

    def _choose_at(self, point: QPointF) -> Band | None:
        if band := self._score.band_under(point):
            self._reviser.choose(band.pattern.label, band.span)
        return band

    def _press(self, event: QMouseEvent) -> bool:
        point = event.position()
        band = None if event.modifiers() else self._choose_at(point)
        if band is None or (is_start := _end_at(band, point)) is None:
            return False
        revision = self._reviser.revision
        if band.pattern.label in revision.patterns:
            self._drag = _Drag(band, is_start, point, revision)
        return True

    def _move(self, event: QMouseEvent) -> bool:
        point, drag = event.position(), self._drag
        if drag is None:
            band = None if event.buttons() else self._score.band_under(point)
            if band is None or _end_at(band, point) is None:
                return False
            self._score.mouseMoveEvent(event)
            self._score.setCursor(Qt.CursorShape.SizeHorCursor)
            return True
        is_far = (point - drag.pressed).manhattanLength() >= QApplication.startDragDistance()
        if (is_far or drag.shift is not None) and (near := self._score.head_near(point)):
            place, places = near[1].place, drag.revision.melody.note_places
            start, stop = drag.band.span
            if drag.is_start:
                shift = bisect_left(places, place) - start
            else:
                shift = bisect_right(places, place) - stop
            if shift != drag.shift:
                drag.shift = shift
                decisions, obstacle = _furthest(drag, shift)
                self._preview(decisions)
                QToolTip.showText(event.globalPosition().toPoint(), plain_tip(obstacle))
            if not self._score.visibleRegion().contains(point.toPoint()):
                self._score.reveal(place)
        return True

    def _release(self) -> bool:
        drag, self._drag = self._drag, None
        if drag:
            self._document.end_gesture()
            if drag.shift is None:
                self._score.pattern_clicked.emit(drag.band.pattern.label, *drag.band.span)
        return drag is not None

    def _preview(self, decisions: Decisions) -> None:
        self._reviser.apply(self.tr("Move Pattern's Ends"), decisions, gesture=self)

    def _reveal(self) -> None:
        if (chosen := self._reviser.chosen.value) and (
            template := self._document.state.value.template
        ):
            self._score.reveal(template.melody.note_places[chosen.span[0]])

    def _paint(self) -> None:
        """The chosen occurrence gets a handle at each end."""
        if not (chosen := self._reviser.chosen.value):
            return
        palette, sight = self._score.palette(), self._score.visibleRegion().boundingRect()
        with QPainter(self._score) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(palette.text().color(), 1))
            painter.setBrush(pattern_colour(chosen.pattern, is_dark(palette)))
            for y, band in self._score.bands_between(sight.top(), sight.bottom()):
                if (band.pattern.label, band.span) == (chosen.pattern.label, chosen.span):
                    row = band.label_row.translated(0, y).adjusted(0, 2, 0, -2)
                    for x, is_open in (
                        (row.left(), band.open_left),
                        (row.right(), band.open_right),
                    ):
                        if not is_open:
                            handle = QRectF(x - HANDLE / 2, row.top(), HANDLE, row.height())
                            painter.drawRoundedRect(handle, 2, 2)


def _end_at(band: Band, point: QPointF) -> bool | None:
    """True at its start, False at its end, and None in between."""
    grip = min(GRIP, band.box.width() / 4)
    if not band.open_left and point.x() <= band.box.left() + grip:
        return True
    return False if not band.open_right and point.x() >= band.box.right() - grip else None


def _furthest(drag: _Drag, wanted: int) -> tuple[Decisions, str]:
    """The end stops short of whatever is in its way, and that is put in words."""
    obstacle = ""
    for shift in range(wanted, 0, -1 if wanted > 0 else 1):
        try:
            shifts = (shift, 0) if drag.is_start else (0, shift)
            return drag.revision.resized(drag.band.pattern.label, *shifts), obstacle
        except DoinuError as error:
            obstacle = say(error.message)
    return drag.revision.decisions, obstacle
