"""Step entry from a real JACK port."""

import subprocess
import sys

from PySide6.QtWidgets import QLabel

from doinu.core.music.key import Key
from doinu.core.music.timeline import constant
from doinu.gui.editing.midi_menu import MidiMenu
from tests.gui.editing.scribe import keys, start_with, written

KEYBOARD = """
import sys, rtmidi
port = rtmidi.MidiOut(rtmidi.API_UNIX_JACK, name="Keys & <b>more")
port.open_virtual_port("out")
print("ready", flush=True)
for line in sys.stdin:
    for message in line.split(","):
        port.send_message(list(map(int, message.split())))
port.close_port()
port.delete()
"""


def opened_menu(musician):
    menu = musician.window.findChild(MidiMenu)
    menu.aboutToShow.emit()
    return menu


def test_a_keyboard_enters_notes_until_it_is_unplugged(musician, played, jack, use_server):
    start_with(musician, "r:4", keys=constant(Key(-1)))
    assert "MIDI" in opened_menu(musician).findChild(QLabel).text()
    use_server(jack)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", KEYBOARD], **pipes) as keyboard:

        def strike(messages, notes):
            print(messages, file=keyboard.stdin, flush=True)
            musician.until(lambda: len(musician.state.template.melody.notes) == notes)

        keyboard.stdout.readline()
        port = next(a for a in opened_menu(musician).actions() if "Keys && <b>more" in a.text())
        port.trigger()
        musician.qtbot.wait(100)  # JACK connects in its next cycle
        strike("144 70 90, 144 70 0", 1)
        keys(musician, "4")
        strike("176 64 127, 145 60 80, 145 67 80, 145 64 80", 2)
        strike("129 60 0, 129 67 0, 129 64 0, 144 65 1, 128 65 0", 3)
    assert written(musician) == "Bb4 G4:1/2 F4:1/2 r:2"
    assert [each.melody.pitches for each in played] == [(70,), (67,), (65,)]
    musician.until(lambda: musician.reads("“Keys & <b>more:out” was disconnected"))
