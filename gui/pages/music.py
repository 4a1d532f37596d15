"""One score as blocks: its heading, its lines, and any legend.

Without the overlay repeats are folded back. With it the melody stands as it is sung, as in the
window, since a pattern may run across a repeat sign or lie in one pass only.
"""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgRenderer

from ...core.music.melody import Melody
from ...core.notation.bars import Notation, with_a_bar
from ...core.notation.folding import folded
from ...core.notation.parts import parts_of, with_free_bars_divided
from ...core.progress import Progress
from ..score.bands import Band, Overlay
from ..score.engraving import MARGIN, Line, Scale, engrave, systems_of
from ..score.painting import LinePainter
from ..score.sheet import room_around
from ..score.svg import in_solid_black
from .blocks import Block, gap, indented, paper_palette, text_blocks, text_font
from .exporting import Score
from .legend import legend_blocks
from .paper import SPACE

_TITLE_SIZES = (30, 24, 20)
_TITLE_LINES = 2  # before the size shrinks
_CREDIT_SIZE = 17
_PLAIN_ROOM = 2 * SPACE  # above and below a line without bands


def score_blocks(score: Score, width: int, progress: Progress) -> Iterator[Block]:
    """Progress is counted in events."""
    melody, structure = with_a_bar(score.melody), score.overlay
    edge = MARGIN * SPACE  # where the staves start
    yield from (indented(block, edge) for block in _heading(melody, width - 2 * edge))
    overlay = Overlay(melody, structure) if structure else None
    above, below = room_around(overlay.lanes, SPACE) if overlay else (_PLAIN_ROOM, _PLAIN_ROOM)
    for line in _lines(melody, width, is_folded=overlay is None):
        progress(line.heads[0].place, len(melody.events))
        bands = overlay.bands(line, overlay.lanes) if overlay else []
        yield Block(above + line.height + below, partial(_paint_line, melody, line, bands, above))
    if structure:
        yield from (indented(block, edge) for block in legend_blocks(structure, width - 2 * edge))


def _heading(melody: Melody, width: int) -> Iterator[Block]:
    for size in _TITLE_SIZES:
        font = text_font(size, bold=True)
        title = text_blocks(melody.title, font, width, Qt.AlignmentFlag.AlignHCenter)
        if len(title) <= _TITLE_LINES:
            break
    yield from title
    yield gap(SPACE)
    font = text_font(_CREDIT_SIZE, italic=True)
    yield from text_blocks(melody.credit, font, width, Qt.AlignmentFlag.AlignRight)


def _lines(melody: Melody, width: int, *, is_folded: bool) -> Iterator[Line]:
    if is_folded:
        written, signs, ties = folded(melody)
        notation = Notation(with_free_bars_divided(written), signs, ties)
    else:
        notation = Notation(with_free_bars_divided(melody))
    scale = Scale(width, SPACE, pixel_ratio=1)
    for part in parts_of(notation):
        for system in systems_of(notation, part.bars, scale):
            yield engrave(system, scale)


def _paint_line(
    melody: Melody, line: Line, bands: Sequence[Band], above: float, painter: QPainter
) -> None:
    painter.translate(0, above)
    QSvgRenderer(in_solid_black(line.page)).render(painter, line.page_box)
    painter.setFont(text_font(SPACE))  # the labels take its family
    LinePainter(painter, paper_palette(), melody).paint_bands(bands, line.scale.space)
