"""The key to the coloured bands: each pattern's colour, label, relation and occurrences."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import zip_longest
from math import ceil

from PySide6.QtCore import QCoreApplication, QRectF
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen

from ...core.analysis.structure import Pattern, Structure
from ..score.colours import blended, pattern_colour
from ..score.kinds import kind_of
from .blocks import Block, gap, text_blocks, text_font

_TEXT_SIZE = 15
_SWATCH = QRectF(0.5, 3.5, 24, 12)
_SWATCH_FILL = 0.35
_INDENT, _GUTTER = 32, 20
_MOST_COLUMNS = 3


def legend_blocks(structure: Structure, width: float) -> Iterator[Block]:
    melodic = QCoreApplication.translate("legend", "Melodic patterns, above the staff")
    rhythmic = QCoreApplication.translate("legend", "Rhythmic patterns, below the staff")
    for heading, tree in ((melodic, structure.melodic), (rhythmic, structure.rhythmic)):
        if tree:
            yield gap(_TEXT_SIZE / 2)
            yield from text_blocks(heading, text_font(_TEXT_SIZE, bold=True), width)
            yield from _table(list(Structure(tree).by_label().values()), width)


def _entry(pattern: Pattern) -> str:
    text = QCoreApplication.translate("legend", "{label}: {kind}, {count} times")
    kind, count = kind_of(pattern), len(pattern.occurrences)
    return text.format(label=pattern.label, kind=kind, count=count)


def _table(patterns: Sequence[Pattern], width: float) -> Iterator[Block]:
    """Read down each column."""
    font = text_font(_TEXT_SIZE)
    widest = max(map(QFontMetricsF(font).horizontalAdvance, map(_entry, patterns)))
    columns = max(1, min(_MOST_COLUMNS, int(width / (_INDENT + widest + _GUTTER))))
    step, rows = width / columns, ceil(len(patterns) / columns)

    def paint(row: Sequence[Pattern], texts: Sequence[Block | None], painter: QPainter) -> None:
        for column, (pattern, text) in enumerate(zip_longest(row, texts)):
            painter.save()
            painter.translate(column * step, 0)
            if pattern:
                _paint_swatch(painter, pattern)
            painter.translate(_INDENT, 0)
            if text and text.paint:
                text.paint(painter)
            painter.restore()

    for number in range(rows):
        row = patterns[number::rows]
        cells = [text_blocks(_entry(pattern), font, step - _INDENT) for pattern in row]
        for line, texts in enumerate(zip_longest(*cells)):
            painting = partial(paint, () if line else row, texts)
            yield Block(cells[0][0].height, painting, holds_next=True)


def _paint_swatch(painter: QPainter, pattern: Pattern) -> None:
    colour = pattern_colour(pattern, dark=False)
    painter.setPen(QPen(colour, 1))
    painter.setBrush(blended(QColor("white"), colour, _SWATCH_FILL))
    painter.drawRoundedRect(_SWATCH, 3, 3)
