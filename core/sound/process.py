"""The sound process, which `Player` starts. It lives until its standard input ends or it fails."""

import faulthandler
import os
import signal
import sys
import threading
import time
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO

from ..messages import DoinuError, message
from .output import Output
from .protocol import Command, ListOutputs, Outputs, Play, Stop, received, send
from .schedule import PlaybackSettings
from .sequencer import Sequencer

TICK_SECONDS = 0.005
CHECK_SECONDS = 0.25
# An output stays open this long after playing, and is then left to other programs.
IDLE_SECONDS = 3.0
CLOSING_SECONDS = 2.0


class _Server:
    def __init__(self, reports: IO[bytes]) -> None:
        self._reports = reports
        self._sequencer = Sequencer()
        self._output: Output | None = None
        self._port: str | None = None
        self._last_checked = 0.0

    def serve(self, commands: SimpleQueue[Command | None]) -> None:
        try:
            while True:
                with suppress(Empty):
                    command = commands.get(timeout=TICK_SECONDS if self._output else None)
                    if command is None:
                        return
                    self._obey(command)
                if self._output:
                    self._watch(self._output)
        except DoinuError as error:
            problem = error.message
            if problem.code == "no-sound-device":
                problem = self._outputs().problem or problem
            send(self._reports, problem)

    def close_output(self) -> None:
        output, self._output = self._output, None
        if output:
            output.close()

    def _obey(self, command: Command) -> None:
        match command:
            case Play(schedule, settings, take):
                self._sequencer.stop()
                self._use(settings.port)
                self._sequencer.play(schedule, settings, take)
                self._last_checked = time.monotonic()
            case PlaybackSettings(port=port) if self._sequencer.is_playing:
                if port != self._port:
                    self.close_output()
                self._sequencer.change(command)
                self._use(port)
            case Stop():
                self._sequencer.stop()
            case ListOutputs():
                send(self._reports, self._outputs())

    def _outputs(self) -> Outputs:
        from .device_output import DeviceOutput, has_device
        from .midi_output import MidiOutput, list_ports

        ports = self._output.ports() if isinstance(self._output, MidiOutput) else list_ports()
        if isinstance(self._output, DeviceOutput) or has_device():
            return Outputs(ports, None)
        return Outputs(ports, message("no-sound-device" if ports else "no-sound-output"))

    def _use(self, port: str | None) -> None:
        if port != self._port:
            self.close_output()
        self._port = port
        self._output = self._output or _open(self._sequencer, port)

    def _watch(self, output: Output) -> None:
        for reached in self._sequencer.reached_by(output.heard()):
            send(self._reports, reached)
        unchecked = time.monotonic() - self._last_checked
        if self._sequencer.is_playing and unchecked > CHECK_SECONDS:
            output.check()
            self._last_checked = time.monotonic()
        elif unchecked > IDLE_SECONDS:
            self.close_output()


# Each output's libraries load when it is first used, so the first note comes sooner.
def _open(sequencer: Sequencer, port: str | None) -> Output:
    if port is None:
        from .device_output import DeviceOutput

        return DeviceOutput(sequencer)
    from .midi_output import MidiOutput

    return MidiOutput(sequencer, port)


def _silence_native_libraries() -> IO[bytes]:
    """ALSA and JACK print on both streams. Returns the real output; tracebacks still show."""
    reports = os.fdopen(os.dup(1), "wb")
    sys.stderr = os.fdopen(os.dup(2), "w", buffering=1)
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 1)
    os.dup2(nowhere, 2)
    return reports


def main() -> None:
    server = _Server(_silence_native_libraries())
    commands: SimpleQueue[Command | None] = SimpleQueue()

    def listen() -> None:
        for command in received(sys.stdin.buffer):
            commands.put(command)
        commands.put(None)

    for ending in (signal.SIGINT, signal.SIGTERM):
        signal.signal(ending, lambda *_: commands.put(None))
    threading.Thread(target=listen, daemon=True).start()
    try:
        server.serve(commands)
    finally:
        # Closing can hang for good once a sound server has died.
        faulthandler.dump_traceback_later(CLOSING_SECONDS, exit=True, file=2)
        server.close_output()
    os._exit(0)  # an orderly exit would wait for standard input, which `listen` holds


if __name__ == "__main__":
    main()
