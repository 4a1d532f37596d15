"""Runs work in idle moments, one piece at a time, so that input is handled in between."""

from collections import deque
from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer
from shiboken6 import isValid

_PAUSE_MS = 10
_waiting: deque[tuple[QObject, Callable[[], None]]] = deque()


def when_idle(owner: QObject, work: Callable[[], None]) -> None:
    """The work is dropped if its owner is deleted first."""
    if not _waiting:
        QTimer.singleShot(_PAUSE_MS, _run_next)
    if (owner, work) not in _waiting:
        _waiting.append((owner, work))


def _run_next() -> None:
    owner, work = _waiting.popleft()
    if _waiting:
        QTimer.singleShot(_PAUSE_MS, _run_next)
    if isValid(owner):
        work()
