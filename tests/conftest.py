"""Every test gets Qt without a screen, settings of its own, and no way to the real speakers.

A test that plays asks for `midi_port` or `speaker`.
"""

import json
import os
import shutil
from contextlib import nullcontext

import pytest
from PySide6.QtCore import QSettings

from tests import sound_servers
from tests.listeners import MidiPort, Speaker
from tests.shared_data import require

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests of real sound run alone: they would hear each other, and a busy machine stutters."""
    for item in items:
        if {"jack", "pulse"} & set(item.fixturenames):
            item.add_marker(pytest.mark.sound)


@pytest.fixture(autouse=True)
def private_folders(tmp_path_factory, monkeypatch):
    home = tmp_path_factory.mktemp("home")
    for kind in ("CONFIG", "DATA", "STATE", "CACHE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(home / kind.lower()))
    # Qt reads those variables once a process, and only on Linux.
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    for kind in (QSettings.Format.IniFormat, QSettings.Format.NativeFormat):
        QSettings.setPath(kind, QSettings.Scope.UserScope, str(home / "config"))
    return home


@pytest.fixture(autouse=True)
def no_sound(private_folders, monkeypatch):
    """A machine with neither port nor sound device, until a test asks for one."""
    monkeypatch.setenv("PULSE_SERVER", f"unix:{private_folders / 'no-pulse'}")
    monkeypatch.setenv("JACK_DEFAULT_SERVER", f"doinu-none-{os.getpid()}")
    monkeypatch.setenv("ALSA_CONFIG_PATH", os.devnull)


def _server(program, start):
    require(shutil.which(program) and shutil.which("setpriv"), f"needs {program}, on Linux")
    started = json.loads(os.environ.get(sound_servers.STARTED, "{}"))
    return nullcontext(started[program]) if program in started else start()


@pytest.fixture(scope="session")
def jack():
    with _server("jackd", sound_servers.jack_server) as variables:
        yield variables


@pytest.fixture(scope="session")
def pulse():
    with _server("pulseaudio", sound_servers.pulse_server) as variables:
        yield variables


@pytest.fixture
def use_server(no_sound, monkeypatch):
    """Call it with a server's variables to let this test reach that server."""

    def use(variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)

    return use


@pytest.fixture
def midi_port(jack, use_server):
    use_server(jack)
    with MidiPort() as port:
        yield port


@pytest.fixture
def speaker(pulse, use_server):
    use_server(pulse)
    with Speaker() as speaker:
        yield speaker
