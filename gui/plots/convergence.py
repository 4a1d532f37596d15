"""How the cross-entropy fell while one of the thesis's methods searched."""

import pyqtgraph
from PySide6.QtCore import QEvent, QLocale, Qt
from PySide6.QtWidgets import QWidget

from ...core.generation.settings import Method
from ...core.generation.variation import Variation
from ..score.colours import BLUE, VERMILION, is_dark, palette_colour
from ..widgets.controls import column, label
from .canvas import themed_plot


class ConvergencePlot(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._variation: Variation | None = None
        self._plot = themed_plot()
        self._plot.setAccessibleName(self.tr("Convergence"))
        self._plot.setLabel("left", self.tr("Bits a note"))
        for side in ("left", "bottom"):
            self._plot.getAxis(side).enableAutoSIPrefix(False)
        self._legend = self._plot.addLegend(offset=(-8, 4), colCount=2)
        self._caption = label(role="quiet", wrap=True)
        self.setLayout(column(self._plot, self._caption, spacing=4))
        self.show_variation(None)

    def show_variation(self, variation: Variation | None) -> None:
        self._variation = variation
        self._plot.clear()
        traces = variation.convergence if variation else {}
        is_walk = variation is not None and variation.settings.method == Method.RANDOM_WALK
        self._plot.setLabel("bottom", self.tr("Walks") if is_walk else self.tr("Iterations"))
        self._legend.setLabelTextColor(self.palette().text().color())
        summaries = []
        for attribute, name, coloured_as, dashes in (
            ("pitch", self.tr("Melody"), BLUE, Qt.PenStyle.SolidLine),
            ("duration", self.tr("Rhythm"), VERMILION, Qt.PenStyle.DashLine),
        ):
            if trace := traces.get(attribute):
                iterations, bits = zip(*trace, strict=True)
                colour = palette_colour(coloured_as, is_dark(self.palette()))
                pen = pyqtgraph.mkPen(colour, width=2, style=dashes)
                self._plot.plot(iterations, bits, pen=pen, name=name, stepMode="right")
                first, last = (QLocale().toString(each, "f", 2) for each in (bits[0], bits[-1]))
                summary = self.tr("{what}: from {first} to {last} bits a note.")
                summaries.append(summary.format(what=name, first=first, last=last))
        nothing = self.tr("Hill climbing and the random walk show their search here.")
        self._caption.setText(" ".join(summaries) or nothing)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.layout():
            self.show_variation(self._variation)
        super().changeEvent(event)
