import random
import threading
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QEvent

from doinu.core.sound.player import Player
from doinu.gui.app import prepare
from doinu.gui.window import MainWindow
from tests.gui.musician import Musician


@pytest.fixture
def no_leaked_threads():
    before = set(threading.enumerate())
    yield
    for thread in set(threading.enumerate()) - before:
        thread.join(1)
        assert not thread.is_alive(), f"the test leaked {thread.name}"


@pytest.fixture
def launch(qapp, qtbot, no_leaked_threads):
    """Call it, with a file or without, to get a musician in front of a new window."""
    windows = []
    random.seed(1)  # the window draws its fresh seeds from here

    def launch(path=None, size=(1280, 720)):
        if qapp.applicationName() != "Doinu":
            prepare(qapp)
        window = MainWindow(path)
        windows.append(window)
        if size:
            window.resize(*size)
        window.show_when_ready()
        musician = Musician(qtbot, window)
        musician.until(lambda: window.isActiveWindow() or qapp.activeModalWidget())
        musician.wait()
        return musician

    yield launch
    for window in windows:
        window.discard_and_close()
        window.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def musician(launch):
    return launch()


@pytest.fixture
def played(monkeypatch):
    """What the window asks its player for, in place of any sound."""
    requests = []

    def play(_, melody, settings, start=0, stop=None):
        requests.append(SimpleNamespace(melody=melody, settings=settings, start=start, stop=stop))
        return len(requests)

    monkeypatch.setattr(Player, "play", play)
    return requests
