"""All the application's windows: opening another, and the ways in which they end together."""

import signal
import socket
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEventLoop, QSocketNotifier, Qt
from PySide6.QtGui import QSessionManager
from PySide6.QtWidgets import QApplication

from ..window import MainWindow

_later_windows: set[MainWindow] = set()  # or Python would delete them


def open_windows() -> list[MainWindow]:
    widgets = QApplication.topLevelWidgets()
    windows = [each for each in widgets if isinstance(each, MainWindow) and each.isVisible()]
    return sorted(windows, key=lambda window: not window.isActiveWindow())


def new_window() -> MainWindow:
    window = MainWindow(is_first=False)
    window.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    _later_windows.add(window)
    window.destroyed.connect(lambda: _later_windows.discard(window))
    window.show()
    return window


def close_all(then: Callable[[bool], object] = bool) -> None:
    """One by one, until the user cancels. `then` is told whether all have closed."""

    def go_on(window: MainWindow, may_close: bool) -> None:
        if may_close:
            window.discard_and_close()
            close_all(then)
        else:
            then(False)

    if windows := open_windows():
        windows[0].raise_()
        windows[0].work.projects.closing.settle(partial(go_on, windows[0]))
    else:
        then(True)


def flush_recovery() -> None:
    for window in open_windows():
        window.work.projects.recovery.flush()


def ask_before_logout(session: QSessionManager) -> None:
    """The session waits for this call, so the questions get an event loop of their own."""
    flush_recovery()
    is_needed = any(window.work.projects.closing.is_needed for window in open_windows())
    if is_needed and session.allowsInteraction():
        loop, outcome = QEventLoop(), []

        def finish(have_closed: bool) -> None:
            outcome.append(have_closed)
            loop.quit()

        close_all(finish)
        if not outcome:
            loop.exec()
        if outcome == [False]:
            session.cancel()
        else:
            session.release()


def leave_copies_on_signals(application: QApplication) -> None:
    def end(number: int, _: object) -> None:
        signal.signal(number, signal.SIG_DFL)  # so a second Ctrl+C need not wait
        flush_recovery()
        signal.raise_signal(number)

    # Python handles a signal only while it runs, and Qt's loop may sleep for ever.
    ends = socket.socketpair()
    ends[1].setblocking(False)
    signal.set_wakeup_fd(ends[1].fileno())
    waker = QSocketNotifier(ends[0].fileno(), QSocketNotifier.Type.Read, application)
    waker.activated.connect(lambda: ends[0].recv(64))
    for number in signal.Signals:
        is_ending = number.name in ("SIGINT", "SIGTERM", "SIGHUP")
        if is_ending and signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, end)
