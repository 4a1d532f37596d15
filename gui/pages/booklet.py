"""Scores set on pages, one after another. A score that fits on a page is not divided."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QPagedPaintDevice, QPageLayout, QPainter

from ...core.messages import DoinuError
from ...core.progress import Progress, unwatched
from ..score.setup import prepare_engraving
from .blocks import Block, in_one_line, text_blocks, text_font
from .exporting import Score
from .music import score_blocks
from .paper import SPACE, UNITS_AN_INCH, within_margins

_BETWEEN_SCORES = 5 * SPACE
_FOOT = 4 * SPACE
_NUMBER_SIZE = 16
_SMALLEST = 30 * SPACE  # of what the margins leave, each way


class Booklet:
    def __init__(
        self, scores: Sequence[Score], layout: QPageLayout, progress: Progress = unwatched
    ) -> None:
        prepare_engraving()
        self.title = in_one_line(scores[0].melody.title)
        self.size = within_margins(layout).size()
        if min(self.size.width(), self.size.height()) < _SMALLEST:
            raise DoinuError("paper-too-small")
        self._room = self.size.height() - _FOOT
        self.pages: list[list[Block]] = [[]]
        total, before = sum(len(score.melody.events) for score in scores), 0

        def report(before: int, done: int, _: int) -> None:
            progress(before + done, total)

        for score in scores:
            self._add(list(score_blocks(score, int(self.size.width()), partial(report, before))))
            before += len(score.melody.events)
        self._is_numbered = len(self.pages) > 1 or len(scores) > 1

    @property
    def unused_height(self) -> float:
        """What a picture can leave off the foot of its only page."""
        return 0 if self._is_numbered else self.size.height() - _height(self.pages[0])

    def paint_page(self, painter: QPainter, index: int) -> None:
        """From the corner of the margins."""
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        y = 0.0
        for block in self.pages[index]:
            self._paint_block(painter, block, y)
            y += block.height
        if self._is_numbered:
            font, centred = text_font(_NUMBER_SIZE), Qt.AlignmentFlag.AlignHCenter
            (number,) = text_blocks(str(index + 1), font, self.size.width(), centred)
            self._paint_block(painter, number, self.size.height() - number.height)

    def print_on(
        self, device: QPagedPaintDevice, indexes: Sequence[int], progress: Progress = unwatched
    ) -> None:
        painter = QPainter()
        if not painter.begin(device):
            raise DoinuError("cannot-print")
        with painter:
            painter.scale(*(dpi / UNITS_AN_INCH for dpi in _resolution(device)))
            for done, index in enumerate(indexes):
                progress(done, len(indexes))
                if done and not device.newPage():
                    raise DoinuError("cannot-print")
                self.paint_page(painter, index)

    def _add(self, blocks: Sequence[Block]) -> None:
        if self.pages[-1]:
            self.pages[-1].append(Block(_BETWEEN_SCORES))
            self._make_room(_height(blocks))
        for group in _held_together(blocks):
            self._make_room(_height(group))
            for block in group:
                self._make_room(block.height)
                self.pages[-1].append(block)

    def _make_room(self, height: float) -> None:
        page = self.pages[-1]
        if any(block.paint for block in page) and _height(page) + height > self._room:
            self.pages.append([])

    def _paint_block(self, painter: QPainter, block: Block, y: float) -> None:
        if block.paint:
            painter.save()
            painter.translate(0, y)
            shrink = min(1, self._room / block.height)  # a line with scores of verses
            painter.scale(shrink, shrink)
            block.paint(painter)
            painter.restore()


def _resolution(device: QPagedPaintDevice) -> tuple[int, int]:
    return device.logicalDpiX(), device.logicalDpiY()


def _height(blocks: Sequence[Block]) -> float:
    return sum(block.height for block in blocks)


def _held_together(blocks: Sequence[Block]) -> Iterator[Sequence[Block]]:
    start = 0
    for stop, block in enumerate(blocks, 1):
        if not block.holds_next or stop == len(blocks):
            yield blocks[start:stop]
            start = stop
