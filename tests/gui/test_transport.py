import pytest
from PySide6.QtCore import QPoint, Qt

from doinu.core.music.timeline import constant
from doinu.core.sound.instruments import Instrument
from doinu.core.sound.schedule import PlaybackSettings
from doinu.gui.playback import Playback
from doinu.gui.transport import Transport
from tests.sound_servers import PATIENCE
from tests.tunes import tune


@pytest.fixture
def playback(qapp):
    playback = Playback()
    yield playback
    playback.close()


@pytest.fixture
def transport(qtbot, playback):
    transport = Transport(playback)
    qtbot.addWidget(transport)
    transport.set_melody(tune("C4", tempos=constant(96.0)))
    transport.show()
    return transport


def open_sound_menu(qtbot, transport, playback):
    transport.sound_menu.close()
    with qtbot.waitSignal(playback.outputs_listed, timeout=PATIENCE):
        transport.sound_menu.popup(QPoint())
    return transport.sound_menu.form


def items(box):
    return [box.itemText(index) for index in range(box.count())]


def test_each_control_sets_its_setting(qtbot, transport, playback):
    form = open_sound_menu(qtbot, transport, playback)
    transport.loop_action.trigger()
    transport.tempo_box.setValue(120)
    form.instrument_box.setCurrentText("Accordion")
    form.transposition_box.setValue(-3)
    form.count_in_box.click()
    assert playback.settings == PlaybackSettings(120, -3, Instrument.ACCORDION, True, True)
    assert transport.count_in_action.isChecked()
    assert form.instrument_box.count() == len(Instrument)


def test_the_users_tempo_lasts_until_a_melody_with_another_tempo(transport, playback):
    transport.tempo_box.setValue(120)
    transport.set_melody(tune("D4", tempos=constant(96.0)))
    assert transport.tempo_box.value() == playback.settings.tempo == 120
    transport.set_melody(tune("D4", tempos=constant(600.0)))
    assert (transport.tempo_box.value(), playback.settings.tempo) == (600, None)


def test_play_is_offered_only_where_there_are_notes(transport):
    assert transport.play_action.isEnabled()
    assert not transport.stop_action.isEnabled()
    transport.set_melody(tune("r"))
    assert not transport.play_action.isEnabled()


def test_the_sound_menu_says_when_nothing_can_be_heard(qtbot, transport, playback):
    form = open_sound_menu(qtbot, transport, playback)
    assert items(form.output_box) == ["Built-in synthesiser"]
    assert "neither a sound device nor a MIDI port" in form.notice.text()
    assert form.notice.height() >= form.notice.heightForWidth(form.notice.width())
    assert transport.sound_menu.rect().contains(form.geometry())


def test_the_ports_are_listed_afresh_each_time(qtbot, midi_port, speaker, transport, playback):
    form = open_sound_menu(qtbot, transport, playback)
    assert not form.notice.isVisible()
    qtbot.keyClick(form.output_box, Qt.Key.Key_Down)
    assert playback.settings.port == midi_port.name
    midi_port.unplug()
    open_sound_menu(qtbot, transport, playback)
    assert items(form.output_box) == ["Built-in synthesiser", f"{midi_port.name} (disconnected)"]
    assert form.output_box.currentIndex() == 1
