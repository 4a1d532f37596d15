"""The far ends of playback: a real MIDI port and a recorder of the null sink.

Each listens from another process, so it keeps true time whatever the test is doing.
"""

import subprocess
import sys
import threading
from itertools import groupby

import mido
import numpy as np

from tests.sound_servers import SINK, wait_until

RATE = 44_100

_PORT_PROGRAM = """
import sys, rtmidi
port = rtmidi.MidiIn(rtmidi.API_UNIX_JACK, name="Test <b>synth")
port.set_callback(lambda event, _: print(event[1], *event[0], flush=True))
port.open_virtual_port("in")
print("ready", flush=True)
sys.stdin.read()
port.close_port()
port.delete()
"""


class _Listener:
    def _listen(self, command):
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._reader = threading.Thread(target=self._read)
        self._reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.terminate()
        self._reader.join()
        self._process.__exit__(None, None, None)


class MidiPort(_Listener):
    """An rtmidi input on JACK. `messages` are mido's, timed in seconds from the first."""

    name = "Test <b>synth:in"

    def __init__(self):
        self.messages = []
        self._ready = threading.Event()
        self._listen([sys.executable, "-c", _PORT_PROGRAM])
        wait_until(self._ready.is_set)

    def _read(self):
        self._process.stdout.readline()
        self._ready.set()
        now = 0.0
        for line in self._process.stdout:
            delay, *data = line.split()
            now += float(delay)
            self.messages.append(mido.Message.from_bytes(list(map(int, data)), time=now))

    def of_type(self, kind, channel=0):
        return [sent for sent in self.messages if sent.type == kind and sent.channel == channel]

    def pitches(self, channel=0):
        return [sent.note for sent in self.of_type("note_on", channel)]

    def held(self):
        """The notes that have had no note-off of their own."""
        notes = [sent for sent in self.messages if sent.type in ("note_on", "note_off")]
        last = {(sent.channel, sent.note): sent.type for sent in notes}
        return {note for (_, note), kind in last.items() if kind == "note_on"}

    def unplug(self):
        self._process.stdin.close()
        self._process.wait()

    def __exit__(self, *_):
        self.unplug()  # JACK stalls on a client that is killed
        super().__exit__()


class Speaker(_Listener):
    """Records what the default sound device plays."""

    def __init__(self):
        self._blocks = []
        options = [f"--rate={RATE}", "--channels=1", "--format=float32le", "--latency-msec=20"]
        self._listen(["parec", f"--device={SINK}.monitor", *options])
        wait_until(lambda: self._blocks)

    def _read(self):
        while block := self._process.stdout.read(2048):
            self._blocks.append(block)

    def samples(self):
        return np.frombuffer(b"".join(self._blocks), "<f4")

    def pitches(self):
        return pitches_in(self.samples())

    def is_silent(self):
        return not self.samples()[-RATE // 10 :].any()


def pitches_in(samples, window=2048, hop=512, steady=6):
    """The loudest pitch wherever it holds steady. A repeated note counts once."""
    frames = [samples[at : at + window] for at in range(0, len(samples) - window, hop)]
    loud = [frame * np.hanning(window) for frame in frames if np.abs(frame).max() > 0.01]
    peaks = [np.abs(np.fft.rfft(frame, 4 * window))[1:].argmax() + 1 for frame in loud]
    heard = [round(69 + 12 * np.log2(peak * RATE / (4 * window) / 440)) for peak in peaks]
    held = [pitch for pitch, run in groupby(heard) if len(list(run)) >= steady]
    return [pitch for pitch, _ in groupby(held)]
