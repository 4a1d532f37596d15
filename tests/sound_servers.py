"""Private JACK and PulseAudio servers that need no hardware and make no noise.

`python -m tests.sound_servers COMMAND...` runs a command with both, and stops them after it.
"""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

SINK = "doinu_test"
PATIENCE = 15_000  # milliseconds, as pytest-qt counts them
# Holds the variables that lead to the servers, where a caller has started them already.
STARTED = "DOINU_TEST_SERVERS"


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE / 1000
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {PATIENCE} ms in vain")
        time.sleep(0.01)


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def _server(command, probe, variables):
    quiet = {"env": os.environ | variables, "stdout": subprocess.DEVNULL}
    # Tied to this process, so that a crash of the tests leaves no server behind.
    with running(["setpriv", "--pdeathsig=TERM", *command], **quiet):
        wait_until(lambda: not subprocess.call(probe, stderr=subprocess.DEVNULL, **quiet))
        yield


@contextmanager
def jack_server():
    """JACK's dummy driver. Yields the environment variables that lead to it."""
    variables = {"JACK_DEFAULT_SERVER": f"doinu-test-{os.getpid()}", "JACK_NO_START_SERVER": "1"}
    # In synchronous mode a busy machine delays messages instead of dropping them.
    command = ["jackd", "--no-realtime", "--sync", "--silent", "-d", "dummy", "--period", "512"]
    with _server(command, ["jack_lsp"], variables):
        yield variables


@contextmanager
def pulse_server():
    """PulseAudio with one null sink. Yields the environment variables that lead to it."""
    with TemporaryDirectory(prefix="doinu-") as folder:
        socket = Path(folder) / "socket"
        variables = {"PULSE_SERVER": f"unix:{socket}"}
        command = [
            *("pulseaudio", "-n", "--daemonize=no", "--use-pid-file=no", "--exit-idle-time=-1"),
            *("--log-level=error", "--realtime=no", "--high-priority=no"),
            *("-L", f"module-native-protocol-unix auth-anonymous=1 socket={socket}"),
            *("-L", f"module-null-sink sink_name={SINK} rate=44100 norewinds=1"),
        ]
        home = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"), folder)
        with _server(command, ["pactl", "get-sink-volume", SINK], variables | home):
            yield variables


if __name__ == "__main__":
    with jack_server() as jack, pulse_server() as pulse:
        started = {STARTED: json.dumps({"jackd": jack, "pulseaudio": pulse})}
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | started))
