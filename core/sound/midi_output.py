"""Any MIDI port, of any system that rtmidi knows: on Linux, both ALSA and JACK."""

import threading
import time
from contextlib import suppress
from functools import cache

import mido
import rtmidi
from mido.backends import rtmidi as backend

from ..messages import DoinuError
from .instruments import Instrument
from .sequencer import Event, Sequencer

MELODY_CHANNEL, PERCUSSION_CHANNEL = 0, 9
ALL_NOTES_OFF = 123
TICK_SECONDS = 0.001
# After a longer stall, such as a laptop's sleep, playing resumes instead of catching up.
LONGEST_STEP_SECONDS = 0.25


def list_ports() -> dict[str, str]:
    """Each output port's name, and the MIDI system that it belongs to."""
    ports: dict[str, str] = {}
    for api in backend.get_api_names():
        # A system that is not running has no ports, and says so by raising.
        with suppress(rtmidi.RtMidiError):
            ports = dict.fromkeys(_observer(api).get_ports(), api) | ports
    return ports


@cache
def _observer(api: str) -> rtmidi.MidiOut:
    """Kept, because making a client holds the GIL for long enough to delay a note."""
    return rtmidi.MidiOut(getattr(rtmidi, f"API_{api}"), name="Doinu")


class MidiOutput:
    def __init__(self, sequencer: Sequencer, name: str) -> None:
        self._sequencer = sequencer
        self._name = name
        try:
            self._api = list_ports()[name]
            self._port = backend.Output(name, api=self._api)
        except (KeyError, OSError, rtmidi.RtMidiError) as error:
            raise DoinuError("port_unavailable", port=name) from error
        self._instrument: Instrument | None = None
        self._last_sent: Event | None = None
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._keep_time, daemon=True)
        self._thread.start()

    def heard(self) -> float:
        return self._sequencer.time

    def check(self) -> None:
        # Sending to a port that has been unplugged raises nothing.
        if not self._thread.is_alive() or self._name not in _observer(self._api).get_ports():
            raise DoinuError("port_lost", port=self._name)

    def close(self) -> None:
        self._closing.set()
        self._thread.join()
        with suppress(rtmidi.RtMidiError):
            # Not every instrument obeys "all notes off".
            if (last := self._last_sent) and last.velocity:
                self._send(Event(last.time, last.pitch, 0, last.instrument))
            for channel in (MELODY_CHANNEL, PERCUSSION_CHANNEL):
                self._port.send(
                    mido.Message("control_change", channel=channel, control=ALL_NOTES_OFF)
                )
        self._port.close()

    def _keep_time(self) -> None:
        then = time.perf_counter()
        with suppress(rtmidi.RtMidiError):  # `check` finds the thread gone
            while not self._closing.is_set():
                time.sleep(TICK_SECONDS)
                now = time.perf_counter()
                for event in self._sequencer.advance(min(now - then, LONGEST_STEP_SECONDS)):
                    self._send(event)
                then = now

    def _send(self, event: Event) -> None:
        channel = MELODY_CHANNEL if event.instrument else PERCUSSION_CHANNEL
        if event.velocity and event.instrument and event.instrument != self._instrument:
            self._instrument = event.instrument
            self._port.send(
                mido.Message("program_change", channel=channel, program=event.instrument.value)
            )
        kind = "note_on" if event.velocity else "note_off"
        self._port.send(
            mido.Message(kind, channel=channel, note=event.pitch, velocity=event.velocity)
        )
        self._last_sent = event
