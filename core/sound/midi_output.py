"""Any MIDI port, of any system that rtmidi knows: on Linux, both ALSA and JACK."""

import threading
import time
from contextlib import closing, suppress

import mido
import rtmidi
from mido.backends import rtmidi as backend

from ..messages import DoinuError
from .instruments import Instrument
from .midi_systems import Systems
from .sequencer import Event, Sequencer

MELODY_CHANNEL, PERCUSSION_CHANNEL = 0, 9
ALL_NOTES_OFF = 123
TICK_SECONDS = 0.001
# After a longer stall, such as a laptop's sleep, playing resumes instead of catching up.
LONGEST_STEP_SECONDS = 0.25


def list_ports() -> tuple[str, ...]:
    with closing(Systems(rtmidi.MidiOut)) as systems:
        return tuple(systems.ports())


class MidiOutput:
    def __init__(self, sequencer: Sequencer, name: str) -> None:
        self._sequencer = sequencer
        self._name = name
        self._systems = Systems(rtmidi.MidiOut)
        try:
            self._port = backend.Output(name, api=self._systems.ports()[name])
        except (KeyError, OSError, rtmidi.RtMidiError) as error:
            self._systems.close()
            raise DoinuError("port-unavailable", port=name) from error
        self._instrument: Instrument | None = None
        self._last_sent: Event | None = None
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._keep_time, daemon=True)
        self._thread.start()

    def heard(self) -> float:
        return self._sequencer.time

    def ports(self) -> tuple[str, ...]:
        return tuple(self._systems.ports())

    def check(self) -> None:
        # Sending to a port that has been unplugged raises nothing.
        if not self._thread.is_alive() or self._name not in self.ports():
            raise DoinuError("port-lost", port=self._name)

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
        self._systems.close()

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
