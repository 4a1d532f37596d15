from PySide6.QtCore import QByteArray, QPoint, QSettings, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QSplitter

from doinu.core.messages import message
from doinu.core.sound.instruments import Instrument
from doinu.core.sound.protocol import Failed
from doinu.gui.panels.generate import GeneratePanel
from doinu.gui.panels.scores import Scores
from doinu.gui.panels.voice import VoicePanel
from tests.gui.musician import LEFT


def splitter_of(musician):
    return musician.window.findChild(Scores).findChild(QSplitter)


def test_the_next_launch_finds_things_as_they_were_left(launch, played):
    first = launch(size=(790, 740))
    first.show_settings("Key and range")
    first.pick("Play", "Count in")
    first.window.transport.sound_menu.popup(QPoint())
    first.choose("Instrument", "Flute")
    first.window.transport.sound_menu.close()
    first.window.work.playback.choose_port("Unplugged")
    first.window.menuBar().plots.setChecked(True)
    divider, before = splitter_of(first).handle(1), splitter_of(first).sizes()
    QTest.mousePress(divider, LEFT, pos=QPoint(50, 4))
    QTest.mouseMove(divider, QPoint(50, -120))
    QTest.mouseRelease(divider, LEFT)
    dragged = splitter_of(first).sizes()
    QTest.keyClick(divider, Qt.Key.Key_Up)
    moved, size = splitter_of(first).sizes(), first.window.size()
    assert moved[0] < dragged[0] < before[0]
    first.window.close()

    second = launch(size=None)
    second.until(lambda: second.shown(GeneratePanel) and second.shown(VoicePanel))
    assert (second.window.size(), splitter_of(second).sizes()) == (size, moved)
    assert second.window.menuBar().plots.isChecked()
    QTest.mouseDClick(splitter_of(second).handle(1), LEFT)
    second.until(lambda: splitter_of(second).sizes() == before)

    second.pick("Play", "Play")
    second.window.work.playback._reported.emit(Failed(1, message("port-unavailable", port="")))
    second.until(lambda: len(played) == 2)
    heard = [(p.settings.port, p.settings.instrument, p.settings.count_in) for p in played]
    assert heard == [("Unplugged", Instrument.FLUTE, True), (None, Instrument.FLUTE, True)]
    assert not second.document.problem.value


def test_a_screen_that_has_gone_and_nonsense_in_the_settings_do_no_harm(launch):
    first = launch(size=(3000, 2000))
    first.window.move(5000, 3000)
    first.window.close()
    settings = QSettings()
    for key in ("split-alone", "library"):
        settings.setValue(f"layout/{key}", QByteArray(b"\x01\xd9\xd0\xcbnonsense"))
    for key in ("layout/sidebar", "layout/voice", "sound/instrument", "sound/port"):
        settings.setValue(key, ["7", "banjo"])
    settings.setValue("layout/library-split", "@Size(3 4)")

    window = launch(size=None).window
    assert window.screen().availableGeometry().contains(window.geometry().topLeft())
    assert window.height() <= window.screen().availableSize().height()
    assert window.work.playback.settings.instrument is Instrument.PIANO
    assert window.work.playback.settings.port is None
    assert window.work.library.width() > 400
