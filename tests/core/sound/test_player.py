"""The player against real JACK and PulseAudio servers."""

import os
import signal
import subprocess
import sys
from dataclasses import replace

import pytest

from doinu.core.sound.instruments import Instrument
from doinu.core.sound.player import Player
from doinu.core.sound.protocol import Failed, Outputs
from doinu.core.sound.schedule import PlaybackSettings
from doinu.core.sound.sequencer import Reached
from tests.listeners import MidiPort
from tests.sound_servers import pulse_server, running, wait_until
from tests.tunes import tune

SCALE = tune("C4:1/2 D4 E4 G4")
DRONE = tune("A4:100")
TO_PORT = PlaybackSettings(port=MidiPort.name)


@pytest.fixture
def reports():
    return []


@pytest.fixture
def player(reports):
    player = Player(reports.append)
    yield player
    player.close()


def first(kind, reports):
    wait_until(lambda: any(isinstance(report, kind) for report in reports))
    return next(report for report in reports if isinstance(report, kind))


def test_notes_arrive_at_a_midi_port_after_the_count_in(midi_port, player, reports):
    settings = replace(
        TO_PORT, tempo=400, transposition=2, instrument=Instrument.FLUTE, count_in=True
    )
    take = player.play(SCALE, settings)
    wait_until(lambda: Reached(take, None) in reports and len(midi_port.of_type("note_off")) == 4)
    assert midi_port.pitches(channel=9) == [76, 77, 77, 77]
    assert midi_port.pitches() == [62, 64, 66, 69]
    assert [sent.program for sent in midi_port.of_type("program_change")] == [73]
    assert [report.note for report in reports] == [0, 1, 2, 3, None]
    assert not midi_port.held()


def test_the_synthesiser_sounds_the_right_pitches(speaker, player, reports):
    take = player.play(SCALE, PlaybackSettings())
    wait_until(lambda: Reached(take, None) in reports and speaker.is_silent())
    assert speaker.pitches() == [60, 62, 64, 67]
    assert [report.note for report in reports] == [0, 1, 2, 3, None]


@pytest.mark.parametrize("ending", [Player.stop, Player.close])
def test_no_note_is_left_on(midi_port, player, ending):
    player.play(DRONE, TO_PORT)
    wait_until(midi_port.held)
    ending(player)
    wait_until(lambda: not midi_port.held())
    assert [sent.note for sent in midi_port.of_type("note_off")] == [69]


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_program_that_is_killed_leaves_no_note_on(midi_port, pytestconfig, ending):
    program = f"""
import signal
from doinu.core.sound.player import Player
from doinu.core.sound.schedule import PlaybackSettings
from tests.tunes import tune
signal.signal(signal.SIGINT, signal.SIG_DFL)
Player(id).play(tune("A4:100"), PlaybackSettings(port={midi_port.name!r}))
signal.pause()
"""
    command = [sys.executable, "-c", program]
    with running(command, cwd=pytestconfig.rootpath, start_new_session=True) as process:
        wait_until(midi_port.held)
        os.killpg(process.pid, ending)
        wait_until(lambda: not midi_port.held())
    assert process.returncode == -ending


def test_playing_goes_on_while_the_caller_is_frozen(midi_port, pytestconfig):
    program = f"""
import os, signal
from doinu.core.sound.player import Player
from doinu.core.sound.schedule import PlaybackSettings
from tests.tunes import tune
Player(id).play(tune("C4:1/4 D4 E4"), PlaybackSettings(port={midi_port.name!r}))
os.kill(os.getpid(), signal.SIGSTOP)
"""
    with subprocess.Popen([sys.executable, "-c", program], cwd=pytestconfig.rootpath) as process:
        try:
            wait_until(lambda: len(midi_port.pitches()) == 3)
        finally:
            process.kill()
    assert midi_port.pitches() == [60, 62, 64]


def test_a_held_note_moves_with_a_change_of_output(midi_port, speaker, player):
    player.play(DRONE, PlaybackSettings(instrument=Instrument.ORGAN))
    wait_until(speaker.pitches)
    player.change(TO_PORT)
    wait_until(lambda: midi_port.held() and speaker.is_silent())
    player.change(PlaybackSettings(instrument=Instrument.ORGAN, transposition=3))
    wait_until(lambda: not midi_port.held() and speaker.pitches() == [69, 72])
    assert midi_port.pitches() == [69]


def test_a_lost_port_is_reported_and_plays_again_once_it_is_back(midi_port, player, reports):
    player.play(DRONE, TO_PORT)
    wait_until(midi_port.held)
    midi_port.unplug()
    problem = first(Failed, reports).message
    assert (problem.code, problem.values) == ("port-lost", {"port": midi_port.name})
    with MidiPort() as again:
        player.play(DRONE, TO_PORT)
        wait_until(again.held)


def test_a_lost_sound_device_is_reported(pulse, use_server, player, reports):
    with pulse_server() as variables:
        use_server(variables)
        player.play(DRONE, PlaybackSettings())
        first(Reached, reports)
    assert first(Failed, reports).message.code == "sound-device-lost"


def test_a_port_that_is_not_there_is_named(player, reports):
    take = player.play(SCALE, PlaybackSettings(port="Gone"))
    failure = first(Failed, reports)
    assert (failure.take, failure.message.code) == (take, "port-unavailable")
    assert failure.message.values == {"port": "Gone"}


def test_having_no_output_at_all_is_reported_without_noise(player, reports, capfd):
    player.play(SCALE, PlaybackSettings())
    assert first(Failed, reports).message.code == "no-sound-output"
    assert capfd.readouterr() == ("", "")


def test_without_a_device_the_ports_are_offered(midi_port, player, reports):
    player.list_outputs()
    outputs = first(Outputs, reports)
    assert outputs.ports == (midi_port.name,)
    assert outputs.problem.code == "no-sound-device"
