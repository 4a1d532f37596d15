"""The real window, from opening a file to both outputs."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

TUNE = "X:1\nT:Four notes\nM:3/4\nL:1/8\nQ:1/4=120\nK:D\nA | d f a4 |]\n"
PITCHES = [69, 74, 78, 81]


@pytest.fixture
def musician(musician, tmp_path):
    path = tmp_path / "four notes.abc"
    path.write_text(TUNE)
    musician.open(path)
    return musician


def is_playing(musician):
    return musician.window.transport.play_action.isChecked()


def choose_port(musician, port):
    menu = musician.window.transport.sound_menu
    menu.popup(QPoint())
    outputs = musician.control("Output", menu)
    musician.until(lambda: outputs.findText(port.name) > 0)
    QTest.keyClick(outputs, Qt.Key.Key_Down)
    QTest.keyClick(menu, Qt.Key.Key_Escape)


def hold_a_note(musician, port):
    choose_port(musician, port)
    musician.type_into(musician.control("Tempo"), "20")
    musician.click("Loop")
    musician.press("Space")
    musician.until(port.held)


def test_an_opened_file_is_heard_with_no_set_up_and_the_cursor_follows(speaker, musician):
    cursor = []
    musician.document.cursor.watch(lambda place: cursor.append(place and place[1]))
    assert musician.control("Tempo").value() == 120
    musician.press("Space")
    assert is_playing(musician)
    musician.until(lambda: not is_playing(musician) and speaker.is_silent())
    assert speaker.pitches() == PITCHES
    assert cursor == [None, 0, 1, 2, 3, None]


def test_an_opened_file_arrives_at_the_chosen_port(midi_port, musician):
    choose_port(musician, midi_port)
    musician.click("Play")
    musician.until(lambda: len(midi_port.of_type("note_off")) == len(PITCHES))
    assert midi_port.pitches() == PITCHES


@pytest.mark.parametrize(
    "end",
    [
        pytest.param(lambda musician: musician.press("Space"), id="space"),
        pytest.param(lambda musician: musician.click("Stop"), id="stop"),
        pytest.param(lambda musician: musician.window.close(), id="quit"),
    ],
)
def test_ending_leaves_no_note_hanging(midi_port, musician, end):
    hold_a_note(musician, midi_port)
    end(musician)
    musician.until(lambda: not midi_port.held())
    assert not is_playing(musician)
    assert musician.document.cursor.value is None


def test_a_lost_port_is_named(midi_port, musician):
    hold_a_note(musician, midi_port)
    midi_port.unplug()
    musician.until(lambda: musician.reads(f"“{midi_port.name}” was disconnected"))
    assert not is_playing(musician)


def test_with_no_output_the_window_says_so_and_still_generates(launch):
    musician = launch()
    musician.press("Space")
    musician.until(lambda: musician.reads("neither a sound device nor a MIDI port"))
    assert not is_playing(musician)
    assert musician.generate()


def test_the_whole_transport_fits_at_1280_pixels(musician):
    transport = musician.window.transport
    assert musician.window.width() == 1280
    assert all(transport.widgetForAction(action).isVisible() for action in transport.actions())
