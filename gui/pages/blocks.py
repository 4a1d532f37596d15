"""The strips that a page is filled with, none of which a page break may cut."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPalette, QTextLayout, QTextOption

from ..score.setup import TEXT_FONT

LEADING = 1.25  # the height of a line of text, in font sizes
_BLANKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]+")


class Block(NamedTuple):
    height: float
    paint: Callable[[QPainter], None] | None = None  # from its top left corner; None for a gap
    holds_next: bool = False  # on the same page


def gap(height: float) -> Block:
    return Block(height, holds_next=True)


def indented(block: Block, distance: float) -> Block:
    def paint(painter: QPainter) -> None:
        assert block.paint
        painter.translate(distance, 0)
        block.paint(painter)

    return block._replace(paint=paint) if block.paint else block


def paper_palette() -> QPalette:
    """Black on white, whatever the window's theme."""
    palette = QPalette()
    palette.setColor(QPalette.ColorRole.Base, QColor("white"))
    palette.setColor(QPalette.ColorRole.Text, QColor("black"))
    return palette


def text_font(size: int, *, bold: bool = False, italic: bool = False) -> QFont:
    font = QFont(TEXT_FONT)
    font.setPixelSize(size)
    font.setBold(bold)
    font.setItalic(italic)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # the same at any scale
    return font


def text_blocks(
    text: str, font: QFont, width: float, alignment: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft
) -> list[Block]:
    """One for each line that the text needs."""
    box = QRectF(0, 0, width, round(LEADING * font.pixelSize()))

    def paint(line: str, painter: QPainter) -> None:
        painter.setFont(font)
        painter.setPen(QColor("black"))
        side = alignment | Qt.AlignmentFlag.AlignAbsolute | Qt.AlignmentFlag.AlignVCenter
        painter.drawText(box, side | Qt.TextFlag.TextDontClip, line)

    lines = _wrapped(in_one_line(text), font, width)
    return [Block(box.height(), partial(paint, line), holds_next=True) for line in lines if line]


def in_one_line(text: str) -> str:
    return _BLANKS.sub(" ", text).strip()


def _wrapped(text: str, font: QFont, width: float) -> list[str]:
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout = QTextLayout(text, font)
    layout.setTextOption(option)
    units, lines = text.encode("utf-16-le"), []  # Qt counts these
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        start, stop = line.textStart(), line.textStart() + line.textLength()
        lines.append(units[2 * start : 2 * stop].decode("utf-16-le").strip())
    layout.endLayout()
    return lines
