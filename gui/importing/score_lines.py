"""The lines of a full score, each engraved when it is first wanted."""

from collections import OrderedDict
from functools import partial
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QObject, QRectF, Qt, Signal
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from ...core.music.choices import Choices
from ...core.music.piece import Piece
from ..jobs import Jobs
from ..score.setup import prepare_engraving
from .engraver import UNITS, Engraver, Page, Plan

SPACE = 6.0  # between staff lines, in logical pixels
_JOB = "engrave"
_STAFF_HEIGHT = 12.5  # staff spaces, until a line is engraved
_KEPT_STAVES = 150  # with their pictures; more than fit on a screen


class Engraved(NamedTuple):
    page: Page
    picture: QImage  # in black


class ScoreLines(QObject):
    changed = Signal()  # the plan, or a line
    failed = Signal(str)

    def __init__(self, piece: Piece, choices: Choices, parent: QObject) -> None:
        super().__init__(parent)
        prepare_engraving()
        self.plan = Plan([], [], [])
        self.bars: list[range] = []  # of each line
        self.heights: list[float] = []
        self._engraved = OrderedDict[int, Engraved]()
        self._refused: set[int] = set()
        self._width, self._pixel_ratio = 0.0, 1.0
        self._engraver = engraver = Engraver(piece, choices)
        self._jobs = Jobs(self)
        self._jobs.ended.connect(self.changed)
        self._jobs.start(
            "plan",
            "",
            lambda _: [engraver.plan()],
            on_result=self._adopt,
            on_failure=self.failed.emit,
        )

    def fit(self, width: float, pixel_ratio: float) -> None:
        """To a width in logical pixels."""
        if (width, pixel_ratio) != (self._width, self._pixel_ratio):
            self._width, self._pixel_ratio = width, pixel_ratio
            self._adopt(self.plan)

    def line(self, index: int) -> Engraved | None:
        """None while it is on its way. Ask again when `changed`."""
        if index in self._engraved:
            self._engraved.move_to_end(index)
        elif not (self._jobs.running or index in self._refused):
            bars, width, ratio = self.bars[index], self._width, self._pixel_ratio
            self._jobs.start(
                _JOB,
                "",
                lambda _: [_drawn(self._engraver.page(bars, width / SPACE), ratio)],
                on_result=partial(self._keep, index),
                on_failure=partial(self._refuse, index),
            )
        return self._engraved.get(index)

    def close(self) -> None:
        self._jobs.close()
        self._engraver.close()

    def _adopt(self, plan: Plan) -> None:
        self.plan = plan
        self.bars = plan.lines(self._width / SPACE) if plan.numbers else []
        self.heights = [_STAFF_HEIGHT * SPACE * len(plan.parts)] * len(self.bars)
        self._engraved.clear()
        self._refused.clear()
        self._jobs.cancel(_JOB)
        self.changed.emit()

    def _keep(self, index: int, line: Engraved) -> None:
        self._engraved[index] = line
        self.heights[index] = line.picture.deviceIndependentSize().height()
        if len(self._engraved) > 3 + _KEPT_STAVES // len(self.plan.parts):
            self._engraved.popitem(last=False)

    def _refuse(self, index: int, sentence: str) -> None:
        self._refused.add(index)
        self.failed.emit(sentence)


def _drawn(page: Page, pixel_ratio: float) -> Engraved:
    renderer = QSvgRenderer(page.svg)
    size = renderer.viewBoxF().size() * SPACE / UNITS
    width, height = ceil(size.width() * pixel_ratio), ceil(size.height() * pixel_ratio)
    picture = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    picture.setDevicePixelRatio(pixel_ratio)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        renderer.render(painter, QRectF(0, 0, size.width(), size.height()))
    return Engraved(page, picture)
