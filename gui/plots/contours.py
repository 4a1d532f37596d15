"""The contours of a variation and its template over time, above the surprise of each note."""

from math import ceil

import numpy as np
import pyqtgraph
from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QApplication, QWidget

from ...core.music.melody import Melody
from ...core.music.spelling import spell
from ..names import pitch_name
from ..score.colours import blended
from ..state import Take
from ..widgets.controls import column
from .canvas import themed_plot

AXIS_WIDTH = 44  # pixels, the same for both plots so that their notes line up
MOST_BAR_NUMBERS = 24
LEAST_BITS_SHOWN = 8


class ContourPlot(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[Melody, Take] | None = None
        self.pitches, self.surprises = themed_plot(), themed_plot()
        self.pitches.setAccessibleName(self.tr("Contours"))
        self.surprises.setAccessibleName(self.tr("Surprise of each note"))
        self.pitches.hideAxis("bottom")
        self.surprises.setLabel("left", self.tr("bits"))
        self.template_line, self.variation_line = self.pitches.plot(), self.pitches.plot()
        self.bars = pyqtgraph.BarGraphItem(x0=[0], x1=[0], height=[0])
        self.surprises.addItem(self.bars)
        self.cursors = [pyqtgraph.InfiniteLine(), pyqtgraph.InfiniteLine()]
        for plot, cursor in zip((self.pitches, self.surprises), self.cursors, strict=True):
            plot.getAxis("left").setWidth(AXIS_WIDTH)
            plot.setMinimumHeight(50)
            plot.addItem(cursor, ignoreBounds=True)
        layout = column(self.pitches, self.surprises, spacing=0)
        layout.setStretch(0, 3)
        layout.setStretch(1, 2)
        self.setLayout(layout)
        self.show_cursor(None)

    def show_take(self, template: Melody, take: Take) -> None:
        self._shown = template, take
        palette, melody = QApplication.palette(), take.melody
        accent, quiet = palette.accent().color(), palette.placeholderText().color()
        dashed = pyqtgraph.mkPen(quiet, width=1.5, style=Qt.PenStyle.DashLine)
        self.template_line.setData(*_steps(template), pen=dashed)
        self.variation_line.setData(*_steps(melody), pen=pyqtgraph.mkPen(accent, width=2.5))
        starts, ends = _times(melody)
        gaps = (ends - starts).min() / 8
        self.bars.setOpts(
            x0=starts + gaps,
            x1=ends - gaps,
            height=take.variation.surprise,
            brush=blended(palette.base().color(), accent, 0.55),
            pen=pyqtgraph.mkPen(None),
        )
        for cursor in self.cursors:
            cursor.setPen(pyqtgraph.mkPen(palette.text().color(), width=1.5))
        self._set_axes(template, take)

    def show_cursor(self, time: float | None) -> None:
        """In quarter notes."""
        for cursor in self.cursors:
            cursor.setVisible(time is not None)
            cursor.setValue(time or 0)

    def changeEvent(self, event: QEvent) -> None:
        if self._shown and event.type() in (QEvent.Type.PaletteChange, QEvent.Type.StyleChange):
            self.show_take(*self._shown)

    def _set_axes(self, template: Melody, take: Take) -> None:
        melody, key = take.melody, take.melody.key
        both = (*template.pitches, *melody.pitches)
        low, high = min(both) - 1, max(both) + 1
        landmarks = [p for p in range(low, high + 1) if (p - key.tonic_pitch_class) % 12 in (0, 7)]
        names = [(pitch, pitch_name(spell(pitch, key))) for pitch in landmarks or both[:1]]
        self.pitches.getAxis("left").setTicks([names])
        self.pitches.setYRange(low, high, padding=0.04)
        top = max(LEAST_BITS_SHOWN, ceil(max(take.variation.surprise)))
        self.surprises.getAxis("left").setTicks([[(top // 2, str(top // 2)), (top, str(top))]])
        self.surprises.setYRange(0, top * 1.25, padding=0)
        bars = list(enumerate((time for time in melody.barlines if time >= melody.start), 1))
        numbered = bars[:: ceil(len(bars) / MOST_BAR_NUMBERS) or 1]
        self.surprises.getAxis("bottom").setTicks([[(float(at), str(n)) for n, at in numbered]])
        for plot in (self.pitches, self.surprises):
            start, end = min(template.start, melody.start), max(template.end, melody.end)
            plot.setXRange(float(start), float(end), padding=0.01)


def _times(melody: Melody) -> tuple[np.ndarray, np.ndarray]:
    starts = np.array(melody.onsets, float)
    return starts, starts + np.array(melody.durations, float)


def _steps(melody: Melody) -> tuple[np.ndarray, np.ndarray]:
    """Each note is level for most of its length, and then slopes to the next."""
    starts, ends = _times(melody)
    slope = (ends - starts).min(initial=float(melody.end)) / 4
    return np.column_stack((starts + slope, ends - slope)).ravel(), np.repeat(melody.pitches, 2)
