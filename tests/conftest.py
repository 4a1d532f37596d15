"""What every test gets: Qt without a screen, settings of its own, and no way to the speakers."""

import os

import pytest
from PySide6.QtCore import QSettings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")


@pytest.fixture(autouse=True)
def private_folders(tmp_path_factory, monkeypatch):
    home = tmp_path_factory.mktemp("home")
    for kind in ("CONFIG", "DATA", "STATE"):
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
