import pytest
from PySide6.QtWidgets import QScrollArea

from doinu.gui.score import engraving
from doinu.gui.score.view import ScoreView


@pytest.fixture
def in_window(qtbot):
    """Call it with a melody and a structure to get their score, shown in a scroll area."""
    areas = []

    def in_window(melody, structure):
        area, view = QScrollArea(widgetResizable=True), ScoreView()
        areas.append(area)
        qtbot.addWidget(area)
        view.set_melody(melody)
        view.set_structure(structure)
        area.setWidget(view)
        area.resize(800, 600)
        with qtbot.waitExposed(area):
            area.show()
        area.grab()
        return view

    return in_window


@pytest.fixture
def engraved(monkeypatch):
    """The systems that get engraved."""
    calls, order = [], engraving._order

    def recorded(system, scale):
        calls.append(system)
        return order(system, scale)

    engraving._recent.clear()
    monkeypatch.setattr(engraving, "_order", recorded)
    return calls
