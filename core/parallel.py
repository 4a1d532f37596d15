"""Work over many files, spread across the processor's cores.

Each piece of work has worker processes of its own. joblib's `Parallel` shares one set, so
cancelling one job of the window would break any other, and it warns when it is abandoned.
"""

import os
import signal
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future
from threading import Thread
from typing import Any, TypeVar

from .messages import DoinuError
from .progress import Progress, unwatched

T = TypeVar("T")
Calls = Sequence[tuple[Any, ...]]

WORTH_SPREADING = 16  # fewer calls end before worker processes have started
_LARGEST_BATCH = 16  # calls
_BATCHES_A_WORKER = 8  # at least, so that the workers finish together
_PATIENCE = 0.1  # seconds between chances to cancel
_NICENESS = 15
_ONE_THREAD = dict.fromkeys(
    ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)


def in_parallel(
    function: Callable[..., T],
    calls: Calls,
    progress: Progress = unwatched,
    *,
    gently: bool = False,
) -> Iterator[T]:
    """`function(*arguments)` for each of `calls`, in order, as the results come.

    The workers are stopped at once if `progress` raises or the results are abandoned. Those that
    work `gently` give way to every other program.
    """
    if len(calls) >= WORTH_SPREADING:
        yield from _in_workers(function, calls, progress, gently)
        return
    for done, arguments in enumerate(calls, 1):
        result = function(*arguments)
        progress(done, len(calls))
        yield result


def worker_pool(count: int, gently: bool = False) -> Any:
    """An executor whose processes start on first use, and never outlive this one."""
    from joblib.externals.loky import ProcessPoolExecutor

    return ProcessPoolExecutor(
        count, initializer=_serve_parent, initargs=(gently,), env=_ONE_THREAD
    )


def _in_workers(
    function: Callable[..., T], calls: Calls, progress: Progress, gently: bool
) -> Iterator[T]:
    from joblib.externals.loky import cpu_count

    count = min(cpu_count(), len(calls) // 4)
    size = max(1, min(_LARGEST_BATCH, len(calls) // (count * _BATCHES_A_WORKER)))
    waiting = deque(calls[start : start + size] for start in range(0, len(calls), size))
    sent: deque[Future[list[T]]] = deque()
    workers = worker_pool(count, gently)
    done = 0
    try:
        while waiting or sent:
            # No more than the executor's queue takes: killing it with a backlog is an error.
            while waiting and sum(not each.done() for each in sent) < 2 * count:
                sent.append(workers.submit(_run_batch, function, waiting.popleft()))
            results = _results_soon(sent)
            done += len(results)
            progress(done, len(calls))
            yield from results
    except BrokenExecutor as error:
        raise DoinuError("worker-stopped") from error
    finally:
        workers.shutdown(kill_workers=True)


def _results_soon(sent: deque[Future[list[T]]]) -> list[T]:
    """Those of the first batch, or none if it takes long."""
    try:
        sent[0].exception(_PATIENCE)
    except TimeoutError:
        return []
    return sent.popleft().result()


def _run_batch(function: Callable[..., T], calls: Calls) -> list[T]:
    return [function(*arguments) for arguments in calls]


def _serve_parent(gently: bool) -> None:
    """Leave Ctrl+C to the parent, and don't outlive it if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if gently and hasattr(os, "nice"):  # Windows has none
        os.nice(_NICENESS)
    parent = os.getppid()

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    Thread(target=watch, daemon=True).start()
