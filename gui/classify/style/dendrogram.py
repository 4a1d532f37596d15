"""The top of the tree, with a line that cuts it and a numbered band for each cluster."""

from bisect import bisect_left
from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from ....core.classification.clusters.tree import Span, Tree
from ...score.colours import blended, colour_names, is_dark, palette_colour
from ...widgets.controls import plain_tip

_HEIGHT, _MARGIN, _STEM, _BAND, _MARK = 150, 8, 14, 18, 12  # pixels
_FLOOR = _HEIGHT - _BAND - _MARK - 2


class Dendrogram(QWidget):
    def __init__(self, on_cut: Callable[[int], object], on_choice: Callable[[int], object]) -> None:
        """They get a number of clusters, and a cluster's index."""
        super().__init__()
        self._on_cut, self._on_choice = on_cut, on_choice
        self._tree = Tree([], [], {})
        self._count, self._chosen, self._tune = 1, 0, 0
        self._edges = [0, 0]  # of the finest clusters, which are drawn equally wide
        self._is_dragging = False
        self.setFixedHeight(_HEIGHT)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setAccessibleName(self.tr("Dendrogram"))
        use = self.tr(
            "Drag the dashed line, or press Up and Down, for fewer or more clusters. Click a "
            "number, or press Left and Right, to choose one. The triangle marks this tune."
        )
        self.setAccessibleDescription(use)
        self.setToolTip(plain_tip(use))

    def show_cut(self, tree: Tree, count: int, chosen: int, tune: int) -> None:
        self._tree, self._count, self._chosen, self._tune = tree, count, chosen, tune
        self._edges = [0, *(stop for _, stop in tree.cut(tree.most))]
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if step := {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}.get(key):
            self._on_cut(min(max(self._count + step, 1), self._tree.most))
        elif step := {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(key):
            self._on_choice((self._chosen + step) % self._count)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._is_dragging = event.position().y() < _FLOOR
        if self._is_dragging:
            self.mouseMoveEvent(event)
        else:
            starts = (self._x(start) for start, _ in self._tree.cut(self._count)[1:])
            self._on_choice(sum(start < event.position().x() for start in starts))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        y, shapes = event.position().y(), Qt.CursorShape
        self.setCursor(shapes.SplitVCursor if y < _FLOOR else shapes.PointingHandCursor)
        if self._is_dragging and event.buttons():
            self._on_cut(1 + bisect_left(self._levels(), y))

    def paintEvent(self, event: QPaintEvent) -> None:
        palette = self.palette()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen((palette.accent() if self.hasFocus() else palette.mid()).color())
            painter.setBrush(palette.base())
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
            if self._tree.order:
                self._paint_branches(painter)
                self._paint_bands(painter)
                self._paint_marks(painter)

    def _paint_branches(self, painter: QPainter) -> None:
        tree, tops = self._tree, dict[Span, QPointF]()

        def top_of(span: Span) -> QPointF:
            return tops.get(span, QPointF(sum(map(self._x, span)) / 2, _FLOOR))

        def draw(span: Span, *points: QPointF) -> None:
            first, last = (tree.cluster_of(tree.order[at], self._count) for at in span)
            grey = self.palette().placeholderText().color()
            painter.setPen(QPen(self._colour(first) if first == last else grey, 1.5))
            painter.drawPolyline(points)

        for fork, y in zip(tree.forks[::-1], self._levels()[::-1], strict=True):
            halves = (fork.start, fork.middle), (fork.middle, fork.stop)
            top = QPointF(sum(top_of(half).x() for half in halves) / 2, y)
            tops[fork.start, fork.stop] = top
            for start, stop in halves:
                foot = top_of((start, stop))
                draw((start, stop - 1), foot, QPointF(foot.x(), y), top)

    def _paint_bands(self, painter: QPainter) -> None:
        palette, font = self.palette(), painter.font()
        font.setPixelSize(11)
        for index, (start, stop) in enumerate(self._tree.cut(self._count)):
            is_chosen, colour = index == self._chosen, self._colour(index)
            band = QRectF(self._x(start), _FLOOR, self._x(stop) - self._x(start) - 1, _BAND)
            painter.setPen(QPen(palette.text(), 1.5) if is_chosen else QPen(Qt.PenStyle.NoPen))
            painter.setBrush(blended(palette.base().color(), colour, 0.4))
            painter.drawRoundedRect(band, 3, 3)
            font.setBold(is_chosen)
            painter.setFont(font)
            painter.setPen(palette.text().color())
            flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
            painter.drawText(band, flags, str(index + 1))

    def _paint_marks(self, painter: QPainter) -> None:
        tree, ink = self._tree, self.palette().text()
        levels = [0, *self._levels(), _FLOOR]
        y = (levels[self._count - 1] + levels[self._count]) / 2
        painter.setPen(QPen(self.palette().accent(), 1.5, Qt.PenStyle.DashLine))
        painter.drawLine(QLineF(3, y, self.width() - 3, y))
        twig = tree.cut(tree.most)[tree.cluster_of(self._tune, tree.most)]
        tip = QPointF(sum(map(self._x, twig)) / 2, _FLOOR + _BAND + 2)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(ink)
        painter.drawPolygon([tip, tip + QPointF(5, 8), tip + QPointF(-5, 8)])

    def _x(self, place: int) -> float:
        share = bisect_left(self._edges, place) / (len(self._edges) - 1)
        return _MARGIN + share * (self.width() - 2 * _MARGIN)

    def _levels(self) -> list[float]:
        """Of the forks. Half their spacing is even, so that the mouse can cut between ties."""
        heights = np.array([fork.height for fork in self._tree.forks])
        depths = (heights[:1] - heights) / (sum(heights[:1] - heights[-1:]) or 1)
        evenly = np.linspace(0, 1, len(heights))
        return list(_STEM + (depths + evenly) / 2 * (_FLOOR - 2 * _STEM))

    def _colour(self, cluster: int) -> QColor:
        return palette_colour(cluster % len(colour_names()), is_dark(self.palette()))
