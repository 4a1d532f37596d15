from PySide6.QtGui import QPainter

from doinu.gui.widgets.piano import Piano


def test_octaves_are_captioned_as_c_however_the_key_spells_them(qtbot, monkeypatch):
    captions = []
    monkeypatch.setattr(QPainter, "drawText", lambda *arguments: captions.append(arguments[-1]))
    piano = Piano(lambda pitch: "B♯3")
    qtbot.addWidget(piano)
    piano.grab()
    assert captions == ["C4", "C5", "C6"]
