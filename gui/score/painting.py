"""Paints a line in layers: washes, the cached engraving, tinted noteheads, and the bands."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPalette, QPen, QPixmap

from ...core.music.melody import Melody
from .bands import ROW, Band
from .colours import blended, is_dark, pattern_colour
from .engraving import Head, Line, tinted
from .kinds import kind_name, kind_of

_LABEL_SIZE = 0.7  # of its row
_SMALLEST_LABEL = 7  # pixels
_FILL, _FILL_LIT, _FILL_DIMMED = 0.2, 0.45, 0.08
_WASH, _CURSOR_WASH = 0.13, 0.25
PIN_WIDTH = 0.7  # of its height
_HALF_PIN = (
    (0.15, 0),
    (0.15, 0.12),
    (0.28, 0.12),
    (0.28, 0.42),
    (0, 0.66),
    (0.41, 0.66),
    (0.46, 1),
)
_PIN = (*_HALF_PIN, *((1 - x, y) for x, y in reversed(_HALF_PIN)))


class Label(NamedTuple):
    name: str
    kind: str  # empty where there is no room for it
    size: int  # pixels
    origin: QPointF  # on the baseline
    pin: QRectF | None


class LinePainter:
    """Paints with the origin at the top left corner of a line's ink."""

    def __init__(self, painter: QPainter, palette: QPalette, melody: Melody) -> None:
        self._painter = painter
        self._melody = melody
        self._family = painter.font().family()
        self._paper, self._ink = palette.base().color(), palette.text().color()
        self._accent = palette.color(QPalette.ColorGroup.Active, QPalette.ColorRole.Highlight)
        self._dark = is_dark(palette)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def paint(
        self, line: Line, bands: Sequence[Band], highlight: str | None, cursor: int | None
    ) -> None:
        """`cursor` is the place of an event."""
        lit = [band for band in bands if band.pattern.label == highlight]
        sounding = [head for head in line.heads if head.place == cursor and cursor is not None]
        for band in lit:
            column = QRectF(band.box.left(), 0, band.box.width(), line.height).united(band.box)
            self._wash(column, self._colour(band), _WASH, line)
        for head in sounding:
            self._wash(cursor_box(line, head), self._accent, _CURSOR_WASH, line)
        picture = line.picture(self._ink)
        self._painter.drawPixmap(0, 0, picture)
        for band in lit:
            self._tint(picture, self._heads_of(band, line), self._colour(band))
        self._tint(picture, sounding, self._accent.lighter(150) if self._dark else self._accent)
        self.paint_bands(bands, line.scale.space, highlight)

    def paint_bands(
        self, bands: Sequence[Band], space: float, highlight: str | None = None
    ) -> None:
        for band in bands:
            self._paint_band(band, space, highlight)

    def _colour(self, band: Band) -> QColor:
        return pattern_colour(band.pattern, self._dark)

    def _heads_of(self, band: Band, line: Line) -> Iterator[Head]:
        places, (start, stop) = self._melody.note_places, band.span
        for head in line.heads:
            inside = places[start] <= head.place <= places[stop - 1]
            if inside and self._melody.events[head.place].pitch:
                yield head

    def _wash(self, box: QRectF, colour: QColor, strength: float, line: Line) -> None:
        wash = QColor(colour)
        wash.setAlphaF(strength)
        self._painter.setPen(Qt.PenStyle.NoPen)
        self._painter.setBrush(wash)
        self._painter.drawRoundedRect(box, line.scale.space / 2, line.scale.space / 2)

    def _tint(self, picture: QPixmap, heads: Iterable[Head], colour: QColor) -> None:
        ratio = picture.devicePixelRatio()
        for _, box in heads:
            pixels = QRectF(box.topLeft() * ratio, box.size() * ratio).toAlignedRect()
            pixels &= picture.rect()
            corner = QPointF(pixels.topLeft()) / ratio
            self._painter.drawPixmap(corner, tinted(picture.copy(pixels), colour))

    def _paint_band(self, band: Band, space: float, highlight: str | None) -> None:
        painter, colour = self._painter, self._colour(band)
        is_lit = band.pattern.label == highlight
        is_dimmed = highlight is not None and not is_lit
        fill = _FILL_LIT if is_lit else _FILL_DIMMED if is_dimmed else _FILL
        outline = blended(self._paper, colour, 0.4) if is_dimmed else colour
        painter.setBrush(blended(self._paper, colour, fill))
        width = 1.5 if band.pattern.pinned else 1
        dashes = Qt.PenStyle.SolidLine if band.pattern.borne_out else Qt.PenStyle.DashLine
        painter.setPen(QPen(outline, width, dashes))
        box = QRectF(band.box.toRect())
        # An open end is a box that runs on past the clip, so it has neither corners nor an edge.
        shape = box.adjusted(-space * band.open_left, 0, space * band.open_right, 0)
        shape.adjust(width / 2, width / 2, -width / 2, -width / 2)
        painter.save()
        painter.setClipRect(box.toRect(), Qt.ClipOperation.IntersectClip)
        painter.drawRoundedRect(shape, space / 2, space / 2)
        painter.restore()
        if label := label_of(band, self._family):
            painter.setPen(blended(self._paper, self._ink, 0.55 if is_dimmed else 1))
            bold, metrics = label_font(self._family, label.size, bold=True)
            painter.setFont(bold)
            painter.drawText(label.origin, label.name)
            if label.kind:
                painter.setFont(label_font(self._family, label.size, bold=False)[0])
                after = QPointF(metrics.horizontalAdvance(label.name), 0)
                painter.drawText(label.origin + after, label.kind)
            if label.pin:
                paint_pin(painter, label.pin)


def paint_pin(painter: QPainter, box: QRectF) -> None:
    """In the colour of the pen."""
    outline = (QPointF(x * box.width(), y * box.height()) + box.topLeft() for x, y in _PIN)
    painter.save()
    painter.setBrush(painter.pen().color())
    painter.setPen(Qt.PenStyle.NoPen)
    painter.drawPolygon(list(outline))
    painter.restore()


def cursor_box(line: Line, head: Head) -> QRectF:
    space = line.scale.space
    staff = QRectF(head.box.left(), line.staff.top(), head.box.width(), line.staff.height())
    return staff.united(head.box).adjusted(-space / 2, -space, space / 2, space)


def label_of(band: Band, family: str) -> Label | None:
    """As much as fits in the band: "A · same pitches", "A", a smaller "A", or the label's end."""
    row, name = band.label_row, band.pattern.label
    usual = round(row.height() * _LABEL_SIZE)
    if usual < _SMALLEST_LABEL:
        return None
    indent = min(row.height() / ROW * 0.6, row.width() / 12)
    pin = None
    if band.pattern.pinned and row.width() > 3 * usual:
        pin = QRectF(row.left() + indent, row.center().y() - usual / 2, PIN_WIDTH * usual, usual)
    origin = pin.right() + usual / 4 if pin else row.left() + indent
    room = row.right() - indent - origin
    for size in range(usual, _SMALLEST_LABEL - 1, -1):
        metrics = label_font(family, size, bold=True)[1]
        if (left := room - metrics.horizontalAdvance(name)) >= 0:
            break
    else:
        name = metrics.elidedText(name, Qt.TextElideMode.ElideLeft, room)
    unmet = "" if band.pattern.borne_out else " ≠"
    kinds = f" · {kind_of(band.pattern)}", f"{unmet} · {kind_name(band.pattern.viewpoint)}", unmet
    plain = label_font(family, size, bold=False)[1]
    kind = next((each for each in kinds if plain.horizontalAdvance(each) <= left), "")
    baseline = round(row.center().y() + metrics.capHeight() / 2)
    return Label(name, kind, size, QPointF(origin, baseline), pin) if name else None


@lru_cache(maxsize=128)
def label_font(family: str, size: int, *, bold: bool) -> tuple[QFont, QFontMetricsF]:
    font = QFont(family)
    font.setPixelSize(size)
    font.setBold(bold)
    return font, QFontMetricsF(font)
