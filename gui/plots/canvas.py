"""A still, plain plot in the colours of the window."""

import pyqtgraph
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QApplication

_SIDES = ("left", "bottom", "right", "top")


def themed_plot() -> pyqtgraph.PlotWidget:
    """Its paper and axes follow the palette. What is drawn on it is the caller's to colour."""
    pyqtgraph.setConfigOptions(antialias=True)
    plot = pyqtgraph.PlotWidget(enableMenu=False)
    plot.setMouseEnabled(x=False, y=False)
    plot.hideButtons()
    for part in (plot, plot.viewport()):
        part.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    plot.installEventFilter(_Dresser(plot))
    _dress(plot)
    return plot


class _Dresser(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.StyleChange):
            _dress(watched)
        return False


def _dress(plot: pyqtgraph.PlotWidget) -> None:
    palette = QApplication.palette()
    plot.setBackground(palette.base().color())
    for side in _SIDES:
        axis = plot.getAxis(side)
        axis.setPen(palette.mid().color())
        axis.setTextPen(palette.placeholderText().color())
