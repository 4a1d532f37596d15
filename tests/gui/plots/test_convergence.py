import pyqtgraph
from PySide6.QtWidgets import QLabel

from doinu.core.generation.settings import GenerationSettings, Method
from doinu.core.generation.variation import Variation
from doinu.gui.plots.convergence import ConvergencePlot
from tests.tunes import tune

TRACES = {"pitch": ((0, 5.0), (40, 2.5), (90, 2.5)), "duration": ((0, 2.0), (7, 1.25))}


def test_each_search_is_a_line_until_another_variation_is_shown(qtbot):
    widget = ConvergencePlot()
    qtbot.addWidget(widget)
    plot = widget.findChild(pyqtgraph.PlotWidget).getPlotItem()
    settings = GenerationSettings(method=Method.RANDOM_WALK)
    widget.show_variation(Variation(tune("C4"), 0, settings, convergence=TRACES))
    lines = {each.name(): tuple(zip(*each.getData(), strict=True)) for each in plot.listDataItems()}
    assert lines == {"Melody": TRACES["pitch"], "Rhythm": TRACES["duration"]}
    assert plot.getAxis("bottom").labelText == "Walks"
    assert "Melody: from 5.00 to 2.50" in widget.findChild(QLabel).text()
    widget.show_variation(Variation(tune("C4"), 0, GenerationSettings()))
    assert not plot.listDataItems()
    assert not plot.legend.items
