"""Durations as note symbols, for buttons."""

from fractions import Fraction

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QIcon, QPainter, QPainterPath, QPixmap

from ...core.music.meter import FREE_METER
from ...core.notation.rhythm import Figure, Sound, bar_figures
from ...core.notation.values import LONGEST
from .setup import MUSIC_FONT, TEXT_FONT, prepare_engraving

# SMuFL's notes for metronome marks, from the breve to the 256th.
_NOTES = "\ueca0\ueca2\ueca3\ueca5\ueca7\ueca9\uecab\uecad\uecaf\uecb1"
_GLYPHS = {LONGEST / 2**halvings: glyph for halvings, glyph in enumerate(_NOTES)}
_DOT = "\uecb7"
_EM = 100
_GAP = 8
_FRAME = QRectF(0, -82, 0, 112)  # the height that all icons share, so that their notes match
_MOST_TIED = 3
_SIZES = (16, 20, 24, 32, 48, 64, 96)


def duration_icon(duration: Fraction, colour: QColor) -> QIcon:
    """One note, with its dots or tuplet number, or tied notes where one is not enough."""
    prepare_engraving()
    sound = Sound(0, Fraction(0), duration, is_rest=False)
    shape = _shape([figure for _, figure in bar_figures(FREE_METER, [sound])][:_MOST_TIED])
    return _icon(shape, colour)


def symbol_icon(glyph: str, colour: QColor) -> QIcon:
    """Any character of the music font, such as a rest or an accidental."""
    prepare_engraving()
    font, shape = QFont(MUSIC_FONT), QPainterPath()
    font.setPixelSize(_EM * 5 // 4)
    shape.addText(0, 0, font, glyph)
    return _icon(shape.translated(_FRAME.center() - shape.boundingRect().center()), colour)


def _icon(shape: QPainterPath, colour: QColor) -> QIcon:
    bounds = shape.boundingRect()
    bounds = bounds.united(QRectF(bounds.left(), _FRAME.top(), bounds.width(), _FRAME.height()))
    icon = QIcon()
    for size in _SIZES:
        picture = QPixmap(size, size)
        picture.fill(Qt.GlobalColor.transparent)
        factor = size / max(bounds.width(), bounds.height())
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(size / 2, size / 2)
            painter.scale(factor, factor)
            painter.translate(-bounds.center())
            painter.fillPath(shape, colour)
        icon.addPixmap(picture)
    return icon


def _shape(figures: list[Figure]) -> QPainterPath:
    music, text = QFont(MUSIC_FONT), QFont(TEXT_FONT)
    music.setPixelSize(_EM)
    text.setPixelSize(_EM * 3 // 5)
    text.setBold(True)
    text.setItalic(True)
    shape = QPainterPath()
    shape.setFillRule(Qt.FillRule.WindingFill)
    previous: float | None = None
    for figure in figures:
        x = 0.0 if previous is None else shape.boundingRect().right() + 2 * _GAP
        if previous is not None:
            _add_tie(shape, previous + 2 * _GAP, x + _GAP)
        shape.addText(x, 0, music, _GLYPHS[figure.value.base])
        for _ in range(figure.value.dots):
            shape.addText(shape.boundingRect().right() + _GAP, 0, music, _DOT)
        previous = x
    if tuplet := figures[0].tuplet:
        shape.addText(shape.boundingRect().right() + _GAP / 2, -_EM / 3, text, str(tuplet.actual))
    return shape


def _add_tie(shape: QPainterPath, left: float, right: float) -> None:
    middle, y = (left + right) / 2, 2 * _GAP
    shape.moveTo(left, y)
    shape.quadTo(middle, y + 3 * _GAP, right, y)
    shape.quadTo(middle, y + 1.5 * _GAP, left, y)
