"""Plays melodies, through a process of its own that starts when it is first needed.

No work in the caller's process can then delay a note, and a sound driver that crashes takes
nothing else with it. However the caller ends, even by a crash, its pipe closes, and the sound
process ends its notes and follows.
"""

import os
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

from ..messages import Message, message
from ..music.melody import Melody
from .protocol import Command, Failed, ListOutputs, Play, Report, Stop, received, send
from .schedule import PlaybackSettings, schedule_of

CLOSING_SECONDS = 3.0


class Player:
    """Use it from one thread. The listener is called from another."""

    def __init__(self, listener: Callable[[Report], None]) -> None:
        self._listener = listener
        self._take = 0
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None

    def play(
        self, melody: Melody, settings: PlaybackSettings, start: int = 0, stop: int | None = None
    ) -> int:
        """Replace whatever plays. Returns the take, which the reports about it will carry."""
        with self._lock:
            self._start()  # it loads while the schedule is made
            self._take += 1
            self._send(Play(schedule_of(melody, start, stop), settings, self._take))
            return self._take

    def change(self, settings: PlaybackSettings) -> None:
        with self._lock:
            self._send(settings)

    def stop(self) -> None:
        with self._lock:
            self._send(Stop())

    def list_outputs(self) -> None:
        """The answer goes to the listener."""
        with self._lock:
            self._start()
            self._send(ListOutputs())

    def close(self) -> None:
        with self._lock:
            process, self._process = self._process, None
        if process:
            _end(process)

    def _send(self, command: Command) -> None:
        if self._process and self._process.stdin:
            send(self._process.stdin, command)

    def _start(self) -> None:
        if self._process:
            return
        self._process = subprocess.Popen(
            # -P: Python files in the user's working folder are not ours to import.
            [sys.executable, "-P", "-m", f"{__package__}.process"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # The synthesiser's small products gain nothing from a pool of threads.
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            # A signal to the terminal's whole group must not kill it in mid-note.
            start_new_session=True,
        )
        threading.Thread(target=self._listen, args=(self._process,), daemon=True).start()

    def _listen(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdout
        problem = message("sound-crashed")
        with process.stdout:
            for report in received(process.stdout):
                if isinstance(report, Message):
                    problem = report
                    break
                if process is self._process:
                    self._listener(report)
        with self._lock:
            if process is not self._process:
                return  # closed on purpose
            # The next playing gets a new process, and with it a fresh look at the devices.
            self._process, take = None, self._take
        self._listener(Failed(take, problem))
        _end(process)


def _end(process: subprocess.Popen[bytes]) -> None:
    assert process.stdin
    with suppress(OSError):
        process.stdin.close()
    try:
        process.wait(CLOSING_SECONDS)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()
