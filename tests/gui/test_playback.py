import subprocess
import sys

import pytest

from doinu.gui.playback import Playback
from doinu.gui.sentences import say
from tests.sound_servers import PATIENCE, wait_until
from tests.tunes import tune


@pytest.fixture
def playback(qapp):
    playback = Playback()
    yield playback
    playback.close()


def record(signal):
    values = []
    signal.connect(values.append)
    return values


def test_the_cursor_visits_the_notes_of_a_span_and_then_leaves(qtbot, midi_port, playback):
    cursor, playing = record(playback.note_reached), record(playback.playing_changed)
    playback.change(port=midi_port.name)
    playback.play(tune("C4:1/4 D4 r E4 F4"), 1, 3)
    qtbot.waitUntil(
        lambda: not playback.is_playing and len(midi_port.messages) > 4, timeout=PATIENCE
    )
    assert (cursor, playing) == ([1, 2, None], [True, False])
    assert midi_port.pitches() == [62, 64]


def test_the_end_of_a_replaced_melody_does_not_stop_its_successor(qtbot, midi_port, playback):
    cursor = record(playback.note_reached)
    playback.change(port=midi_port.name)
    playback.play(tune("C4:1/16 D4 E4"))
    wait_until(lambda: len(midi_port.of_type("note_off")) == 3)  # its reports stay queued
    playback.play(tune("C4 D4 E4 G4:100"), 3)
    qtbot.waitUntil(lambda: 3 in cursor, timeout=PATIENCE)
    assert cursor == [None, 3]
    assert playback.is_playing


def test_with_no_output_it_says_so_each_time_and_stops(qtbot, playback):
    for _ in range(2):
        with qtbot.waitSignal(playback.failed, timeout=PATIENCE) as failure:
            playback.play(tune("C4"))
        assert "neither a sound device nor a MIDI port" in say(failure.args[0])
        assert not playback.is_playing


@pytest.mark.parametrize(
    ("text", "start", "stop"), [("r r", 0, None), ("C4", 1, None), ("C4", 0, 0)]
)
def test_no_notes_are_nothing_to_play(playback, text, start, stop):
    playing = record(playback.playing_changed)
    playback.play(tune(text), start, stop)
    assert playing == []


def test_showing_the_toolbar_loads_nothing_of_sound(pytestconfig):
    program = """
import sys
from PySide6.QtWidgets import QApplication
from doinu.gui.playback import Playback
from doinu.gui.transport import Transport
from tests.tunes import tune
application = QApplication()
transport = Transport(Playback())
transport.set_melody(tune("C4"))
transport.show()
print(*{"doinu.core.sound", "mido", "miniaudio", "rtmidi"} & set(sys.modules), end="")
"""
    assert (
        subprocess.check_output([sys.executable, "-c", program], cwd=pytestconfig.rootpath) == b""
    )
