"""The keys that are struck on a MIDI keyboard, one at a time: a chord gives its top note."""

import time
from contextlib import closing

import rtmidi

from ..messages import DoinuError
from .midi_systems import Systems

NOTE_OFF, NOTE_ON = 0x80, 0x90
CHORD_SECONDS = 0.045  # from its first key to its last
CHECK_SECONDS = 1.0


def list_inputs() -> tuple[str, ...]:
    with closing(Systems(rtmidi.MidiIn)) as systems:
        if not systems.clients:
            raise DoinuError("no-midi-system")
        return tuple(systems.ports())


class Chords:
    """Gathers keys that go down together. Times are in seconds."""

    def __init__(self) -> None:
        self._keys: list[int] = []
        self._since = 0.0

    def hear(self, data: list[int], now: float) -> list[int]:
        """The note that this message completes, if any."""
        done = self.settle(now)
        if len(data) != 3 or (kind := data[0] & 0xF0) not in (NOTE_ON, NOTE_OFF):
            return done
        _, key, velocity = data
        if kind == NOTE_ON and velocity:  # many keyboards release a key with a velocity of 0
            self._since = self._since if self._keys else now
            self._keys.append(key)
        elif key in self._keys:
            done += self._top()
        return done

    def settle(self, now: float) -> list[int]:
        return self._top() if self._keys and now - self._since > CHORD_SECONDS else []

    def _top(self) -> list[int]:
        keys, self._keys = self._keys, []
        return [max(keys)]


class MidiInput:
    def __init__(self, name: str) -> None:
        self.name = name
        self._systems = Systems(rtmidi.MidiIn)
        try:
            self._port = self._systems.clients[self._systems.ports()[name]]
            self._port.open_port(self._port.get_ports().index(name), "keyboard")
        except (KeyError, ValueError, rtmidi.RtMidiError) as error:
            self._systems.close()
            raise DoinuError("input-unavailable", port=name) from error
        self._chords = Chords()
        self._clock = 0.0  # the port's own, which a busy window doesn't disturb
        self._last_heard = self._last_checked = time.monotonic()

    def poll(self) -> list[int]:
        """The MIDI numbers struck since the last call."""
        struck, now = [], time.monotonic()
        while received := self._port.get_message():
            data, pause = received
            self._clock, self._last_heard = self._clock + pause, now
            struck += self._chords.hear(data, self._clock)
        struck += self._chords.settle(self._clock + now - self._last_heard)
        # A port that has been unplugged only falls silent.
        if not struck and now - self._last_checked > CHECK_SECONDS:
            self._last_checked = now
            if self.name not in self._port.get_ports():
                raise DoinuError("input-lost", port=self.name)
        return struck

    def shares_device_with(self, port: str | None) -> bool:
        return port is not None and port.partition(":")[0] == self.name.partition(":")[0]

    def close(self) -> None:
        self._port.close_port()
        self._systems.close()
