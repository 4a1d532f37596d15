"""Turns MusicXML into SVG pages, with the help of a second process while the user edits.

verovio holds the GIL, so a thread could not share the work of an edit that changes every line.
The helper is this module run as a program. It ends when its input does, so with the window.
"""

import atexit
import pickle
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from . import svg
from .setup import bare_toolkit, toolkit

if TYPE_CHECKING:
    from subprocess import Popen

LOADING_SECONDS = 2.0  # it is given no work until then, since nobody should wait for it

Page = tuple[bytes, float]  # as `svg.for_qt` gives it


class Order(NamedTuple):
    musicxml: str
    options: dict[str, Any]
    page: int  # from 0


def typeset(order: Order, engraver: Any) -> Page:
    engraver.setOptions(order.options)
    engraver.loadData(order.musicxml)
    return svg.for_qt(engraver.renderToSVG(order.page + 1))


class Helper:
    """For the window's thread only. Without its process, the same work takes longer."""

    def __init__(self) -> None:
        self._process: Popen[bytes] | None = None
        self._ready_at, self._unread = 0.0, 0

    @property
    def is_ready(self) -> bool:
        return self._process is not None and time.monotonic() >= self._ready_at

    def start(self) -> None:
        from subprocess import PIPE, Popen  # not needed for the first score

        if not self._process:
            command = [sys.executable, "-P", "-m", __name__]
            with suppress(OSError):
                self._process = Popen(command, stdin=PIPE, stdout=PIPE)
            self._ready_at = time.monotonic() + LOADING_SECONDS
            atexit.register(self.stop)

    def stop(self) -> None:
        process, self._process, self._unread = self._process, None, 0
        if process:
            with suppress(OSError), process:
                process.kill()

    def pages(self, orders: Sequence[Order]) -> Iterator[Page]:
        """The first is made here, while the helper starts on the others."""
        if self._unread:  # after a fault; those pages would be taken for the next ones
            self.stop()
        done = 0
        if self._process and self.is_ready and len(orders) > 1:
            assert self._process.stdin and self._process.stdout
            try:
                pickle.dump([tuple(order) for order in orders[1:]], self._process.stdin)
                self._process.stdin.flush()
                self._unread = len(orders)
                for order in orders:
                    page = pickle.load(self._process.stdout) if done else typeset(order, toolkit())
                    done, self._unread = done + 1, self._unread - 1
                    yield page
            except (OSError, EOFError, pickle.UnpicklingError):  # it has died
                self.stop()
        for order in orders[done:]:
            yield typeset(order, toolkit())


helper = Helper()


def main() -> None:
    engraver = bare_toolkit()
    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt):
        while True:
            for order in pickle.load(sys.stdin.buffer):
                pickle.dump(typeset(Order(*order), engraver), sys.stdout.buffer)
                sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
