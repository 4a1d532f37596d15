"""How soon playing starts, and how true its timing is while the caller's GIL is held.

It needs JACK and PulseAudio installed, and starts private servers of both.
"""

import ctypes
import os
import time
from collections.abc import Callable
from contextlib import closing

import numpy as np

from doinu.core.sound.instruments import Instrument
from doinu.core.sound.player import Player
from doinu.core.sound.schedule import PlaybackSettings
from doinu.core.sound.sequencer import Reached
from tests.listeners import RATE, MidiPort, Speaker
from tests.sound_servers import jack_server, pulse_server
from tests.tunes import tune

NOTES = 40
STEP_SECONDS = 0.3  # an eighth note at the default tempo
GIL_HELD_MICROSECONDS = 200_000


def when(condition: Callable[[], object]) -> float:
    while not condition():
        time.sleep(0.001)
    return time.perf_counter()


def report_start(notes: int) -> None:
    melody = tune("A4:1/2 " * notes)
    cursor: list[float] = []
    player = Player(lambda _: cursor.append(time.perf_counter()))
    with Speaker() as speaker, closing(player):
        for attempt in ("first", "second"):
            cursor.clear()
            pressed = time.perf_counter()
            player.play(melody, PlaybackSettings())
            heard = when(lambda: not speaker.is_silent())
            when(lambda: cursor)
            print(
                f"{notes} notes, {attempt} playing: heard after {1000 * (heard - pressed):.0f} ms,"
                f" cursor {1000 * (cursor[0] - heard):+.0f} ms from the sound"
            )
            player.stop()
            when(speaker.is_silent)


def play_under_load(settings: PlaybackSettings) -> None:
    reports: list[object] = []
    with closing(Player(reports.append)) as player:
        take = player.play(tune("A4:1/4 r " * NOTES), settings)
        while Reached(take, None) not in reports:
            ctypes.PyDLL(None).usleep(GIL_HELD_MICROSECONDS)  # PyDLL keeps the GIL


def report_timing(output: str, onsets: list[float]) -> None:
    errors = 1000 * np.abs(np.diff(onsets) - STEP_SECONDS)
    print(
        f"{output}: {len(onsets)} of {NOTES} notes, error between onsets"
        f" {np.median(errors):.1f} ms in the median and {errors.max():.1f} ms at worst"
    )


def main() -> None:
    with jack_server() as jack, pulse_server() as pulse:
        os.environ.update(jack | pulse)
        report_start(100)
        report_start(10_000)
        with MidiPort() as port:
            play_under_load(PlaybackSettings(port=port.name))
            report_timing("MIDI port", [sent.time for sent in port.of_type("note_on")])
        with Speaker() as speaker:
            play_under_load(PlaybackSettings(instrument=Instrument.CLARINET))
            time.sleep(1)  # the recording is read on a thread, which has to catch up
            sounding = np.flatnonzero(np.abs(speaker.samples()) > 1e-3) / RATE
            after_silence = np.diff(sounding, prepend=-1) > STEP_SECONDS / 10
            report_timing("Synthesiser", list(sounding[after_silence]))


if __name__ == "__main__":
    main()
