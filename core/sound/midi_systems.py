"""The MIDI systems that rtmidi knows: on Linux, both ALSA and JACK."""

from contextlib import suppress

import rtmidi
from mido.backends import rtmidi as backend


class Systems:
    """A client of each MIDI system that is running.

    Making one holds the GIL for tens of milliseconds, so a port keeps its own. JACK stalls
    for seconds if one is left unclosed.
    """

    def __init__(self, kind: type[rtmidi.MidiIn | rtmidi.MidiOut]) -> None:
        self.clients: dict[str, rtmidi.MidiIn | rtmidi.MidiOut] = {}
        for api in backend.get_api_names():
            with suppress(rtmidi.RtMidiError):
                self.clients[api] = kind(getattr(rtmidi, f"API_{api}"), name="Doinu")

    def ports(self) -> dict[str, str]:
        """Each port's name, and the system that it belongs to."""
        return {name: api for api, client in self.clients.items() for name in client.get_ports()}

    def close(self) -> None:
        for client in self.clients.values():
            client.delete()
