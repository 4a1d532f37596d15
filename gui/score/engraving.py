"""Engraves separate lines, each a picture that knows where its notes are."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from math import ceil
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPixmap, QPixmapCache
from PySide6.QtSvg import QSvgRenderer

from ...core.formats.musicxml_writer import engraver_musicxml, written_note_id
from ...core.notation.bars import Notation
from ...core.notation.systems import System
from ...core.notation.written import WrittenNote
from . import svg
from .line_breaks import LYRIC_SIZE, broken_into_lines
from .setup import toolkit
from .typesetting import Order, Page, helper, typeset

MARGIN = 2  # staff spaces at each side of a line
_UNITS = 180  # of verovio's SVG in a staff space; its options count in tens of them
_OVERSHOOT = 3  # staff spaces kept above and below the page, for ink that verovio doesn't count
_OPTIONS = {
    **svg.OPTIONS,
    "inputFrom": "musicxml",
    "breaks": "encoded",
    "header": "none",
    "footer": "none",
    "adjustPageHeight": True,
    "pageMarginTop": _OVERSHOOT * _UNITS // 10,
    "pageMarginBottom": _OVERSHOOT * _UNITS // 10,
    "pageMarginLeft": MARGIN * _UNITS // 10,
    "pageMarginRight": MARGIN * _UNITS // 10,
    "minLastJustification": 0.4,
    "lyricSize": 2 * LYRIC_SIZE,
    "lyricVerseCollapse": True,
    "staffLineWidth": 0.25,
    "stemWidth": 0.24,
}
_RECENT_LINES = 256
_recent: dict[tuple[System, "Scale"], "Line"] = {}  # the latest last
_serial_numbers = count()


class Scale(NamedTuple):
    width: int  # of a line, in logical pixels
    space: float  # between staff lines, in logical pixels
    pixel_ratio: float


class Head(NamedTuple):
    """A notehead or a rest."""

    place: int  # of its event in `Melody.events`
    box: QRectF


@dataclass(frozen=True, eq=False)
class Line:
    """One system, cropped to its ink. Lengths are logical pixels from its top left corner."""

    heads: tuple[Head, ...]
    height: float
    staff: QRectF
    tied_from: bool  # the first head continues a note from the line before
    tied_on: bool
    scale: Scale
    page: bytes  # SVG
    page_box: QRectF
    serial_number: int

    def picture(self, ink: QColor) -> QPixmap:
        picture = QPixmap()
        if not QPixmapCache.find(self._cache_key(ink), picture):
            drawn = _drawn(QSvgRenderer(self.page), self.page_box, self.height, self.scale)
            picture = self.remember(drawn, ink)
        return picture

    def remember(self, drawn: QImage, ink: QColor) -> QPixmap:
        picture = tinted(QPixmap.fromImage(drawn), ink)
        QPixmapCache.insert(self._cache_key(ink), picture)
        return picture

    def _cache_key(self, ink: QColor) -> str:
        return f"doinu-line-{self.serial_number}-{ink.rgba()}"


def tinted(picture: QPixmap, colour: QColor) -> QPixmap:
    """The same picture, with all its ink turned to one colour."""
    with QPainter(picture) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(picture.rect(), colour)
    return picture


def systems_of(notation: Notation, bars: range, scale: Scale) -> list[System]:
    return broken_into_lines(notation, bars, scale.width / scale.space - 2 * MARGIN)


def lines_on_screen(systems: Sequence[System], scale: Scale, ink: QColor) -> list[Line]:
    """Each is engraved only if none of the latest lines, in any score, looks the same."""
    known = [_recent.pop((system, scale), None) for system in systems]
    new = [system for system, line in zip(systems, known, strict=True) if line is None]
    orders = [_order(system, scale) for system in new]
    pages = zip(orders, helper.pages(orders), strict=True)
    lines = []
    for system, line in zip(systems, known, strict=True):
        if line is None:
            order, page = next(pages)
            line, drawn = _line(page, order.page, system.notes, scale)
            line.remember(drawn, ink)
        _recent[system, scale] = line
        heads = zip(system.notes, line.heads, strict=True)
        lines.append(replace(line, heads=tuple(Head(note.place, box) for note, (_, box) in heads)))
    while len(_recent) > _RECENT_LINES:
        del _recent[next(iter(_recent))]
    return lines


def engrave(system: System, scale: Scale) -> Line:
    """On any thread."""
    order = _order(system, scale)
    return _line(typeset(order, toolkit()), order.page, system.notes, scale)[0]


def _order(system: System, scale: Scale) -> Order:
    bars, clef, before, after = system
    pages = [page for page in (before and [before], bars, after and [after]) if page]
    options = {**_OPTIONS, "pageWidth": int(scale.width / scale.space * _UNITS / 10)}
    return Order(engraver_musicxml(pages, clef), options, page=int(before is not None))


def _line(
    typeset_page: Page, number: int, notes: Sequence[WrittenNote], scale: Scale
) -> tuple[Line, QImage]:
    page, staff_top = typeset_page
    renderer = QSvgRenderer(page)
    factor, ratio = scale.space / _UNITS, scale.pixel_ratio
    staff_top = staff_top * factor + _OVERSHOOT * scale.space
    page_box = QRectF(0, 0, *(renderer.viewBoxF().size() * factor).toTuple())
    # Staff lines are sharp only where they fill whole rows of pixels.
    centre = round(scale.space * ratio / 8) % 2 / 2
    page_box.moveTop((centre - staff_top * ratio % 1) / ratio)
    drawn = _drawn(renderer, page_box, page_box.height(), scale)
    top, bottom = _inked_rows(drawn)
    page_box.translate(0, -top / ratio)
    heads = []
    for index, note in enumerate(notes):
        name = svg.head_id(written_note_id(number, index))
        box = renderer.transformForElement(name).mapRect(renderer.boundsOnElement(name))
        on_page = QRectF(box.topLeft() * factor, box.size() * factor)
        heads.append(Head(note.place, on_page.translated(page_box.topLeft())))
    margin = MARGIN * scale.space
    line = Line(
        tuple(heads),
        (bottom - top) / ratio,
        QRectF(margin, page_box.top() + staff_top, scale.width - 2 * margin, 4 * scale.space),
        notes[0].tied_from,
        notes[-1].tied_on,
        scale,
        page,
        page_box,
        next(_serial_numbers),
    )
    return line, drawn.copy(0, top, drawn.width(), bottom - top)


def _drawn(renderer: QSvgRenderer, box: QRectF, height: float, scale: Scale) -> QImage:
    ratio = scale.pixel_ratio
    image = QImage(
        ceil(scale.width * ratio), round(height * ratio), QImage.Format.Format_ARGB32_Premultiplied
    )
    image.setDevicePixelRatio(ratio)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        renderer.render(painter, box)
    return image


def _inked_rows(image: QImage) -> tuple[int, int]:
    """The first row that is not blank, and the row after the last."""
    pixels = np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1)
    rows = np.flatnonzero(pixels.max(axis=1))
    return int(rows[0]), int(rows[-1]) + 1
