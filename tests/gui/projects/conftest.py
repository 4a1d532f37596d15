import pytest
from PySide6.QtCore import QEvent

from doinu.gui.projects.windows import open_windows


@pytest.fixture
def short_tune(tmp_path):
    path = tmp_path / "Goiza.abc"
    path.write_text("X:1\nT:Goiza\nM:2/4\nL:1/4\nK:C\nCD|EG|FD|C2|]\n")
    return path


@pytest.fixture(autouse=True)
def no_windows_left(launch, qapp):
    """Those that the application opened itself."""
    yield
    for window in open_windows():
        window.discard_and_close()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
