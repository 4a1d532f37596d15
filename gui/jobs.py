"""Long work off the window's thread.

A job yields results, and each is handed over on the window's thread. There is one job of each
kind: starting another cancels it, and whatever a cancelled job still yields is dropped.
"""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import count
from threading import Lock
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from ..core.messages import DoinuError
from ..core.progress import Cancelled, Progress
from .projects.places import log_file
from .sentences import say

T = TypeVar("T")
# Work inside a library can't be interrupted. A second thread lets its successor start at once.
THREADS_OF_A_KIND = 2
ALREADY_SHOWN = "It arose in a job, and was shown in the window."


@dataclass(eq=False)
class Job:
    kind: str
    text: str
    done: int = 0
    total: int = 0  # 0 while unknown
    cancelled: bool = False


class Jobs(QObject):
    changed = Signal()
    ended = Signal(str)  # the kind of a job that finished, failed or was cancelled
    _posted = Signal(object, object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.running: dict[str, Job] = {}
        self._pools: dict[str, ThreadPoolExecutor] = {}
        self._is_closed = False
        self._posting = Lock()
        self._posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def start(
        self,
        kind: str,
        text: str,
        work: Callable[[Progress], Iterable[T]],
        *,
        on_result: Callable[[T], object],
        on_failure: Callable[[str], object],
    ) -> None:
        if self._is_closed:
            return
        if earlier := self.running.pop(kind, None):
            earlier.cancelled = True
        job = self.running[kind] = Job(kind, text)
        if kind not in self._pools:
            self._pools[kind] = ThreadPoolExecutor(THREADS_OF_A_KIND, kind)
        self._pools[kind].submit(self._run, job, work, on_result, on_failure)
        self.changed.emit()

    def vacant(self, kind: str) -> str:
        """A kind for work that must not cancel earlier work like it."""
        return next(name for n in count() if (name := f"{kind}-{n}") not in self.running)

    def cancel(self, kind: str) -> None:
        if job := self.running.pop(kind, None):
            job.cancelled = True
            self.ended.emit(kind)
            self.changed.emit()

    def cancel_all(self) -> None:
        for kind in list(self.running):
            self.cancel(kind)

    def close(self) -> None:
        """Cancel everything. A thread ends at its next report, and the window need not wait."""
        self.cancel_all()
        with self._posting:  # a thread that is in mid-signal must end it before this object goes
            self._is_closed = True
        while self._pools:
            self._pools.popitem()[1].shutdown(wait=False)

    def _run(
        self,
        job: Job,
        work: Callable[[Progress], Iterable[T]],
        on_result: Callable[[T], object],
        on_failure: Callable[[str], object],
    ) -> None:
        def post(call: Callable[..., object], *values: object) -> None:
            with self._posting:
                if not (job.cancelled or self._is_closed):
                    self._posted.emit(job, partial(call, *values))

        def progress(done: int, total: int) -> None:
            if job.cancelled:
                raise Cancelled
            if (done, total) != (job.done, job.total):
                job.done, job.total = done, total
                post(self.changed.emit)

        try:
            progress(0, 0)
            for result in work(progress):
                post(on_result, result)
                progress(job.done, job.total)
        except Cancelled:
            pass
        except DoinuError as error:
            post(on_failure, say(error.message))
        except Exception as error:
            post(self._report_bug, error, on_failure)
        finally:
            post(self.cancel, job.kind)

    def _deliver(self, job: Job, call: Callable[[], object]) -> None:
        if not job.cancelled:
            call()

    def _report_bug(self, error: Exception, on_failure: Callable[[str], object]) -> None:
        text = self.tr("Doinu met a fault of its own, and your work is unchanged: {error}")
        log = self.tr("If you report it, send the log: {file}").format(file=log_file())
        on_failure(f"{text.format(error=repr(error))}. {log}")
        error.add_note(ALREADY_SHOWN)
        raise error  # a thread pool would swallow the traceback
