import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from doinu.core.messages import DoinuError
from doinu.core.parallel import in_parallel
from doinu.core.progress import Cancelled

MANY = 40
CANCELLED_SCRIPT = """
import multiprocessing, time
from doinu.core.parallel import in_parallel

def stop_soon(done, total, chances=iter(range(3))):
    if next(chances, None) is None:
        raise KeyboardInterrupt

try:
    list(in_parallel(time.sleep, [(3600,)] * 500, stop_soon))
except KeyboardInterrupt:
    print(len(multiprocessing.active_children()))
"""


def test_results_come_in_order_with_progress_to_the_end():
    reports = []
    results = in_parallel(pow, [(n, 2) for n in range(MANY)], lambda *done: reports.append(done))
    assert list(results) == [n * n for n in range(MANY)]
    assert reports == sorted(reports)
    assert reports[-1] == (MANY, MANY)


def test_each_worker_has_one_blas_thread(monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "8")
    assert set(in_parallel(os.getenv, [("OPENBLAS_NUM_THREADS",)] * MANY)) == {"1"}


def test_cancelling_stops_busy_workers_without_a_word():
    ran = subprocess.run([sys.executable, "-c", CANCELLED_SCRIPT], capture_output=True, timeout=60)
    assert (ran.returncode, ran.stdout.strip(), ran.stderr) == (0, b"0", b"")


def test_cancelling_one_thread_s_work_leaves_another_s_alone():
    def cancel(done, total):
        raise Cancelled

    with ThreadPoolExecutor() as threads:
        kept = threads.submit(list, in_parallel(time.sleep, [(0.01,)] * MANY))
        dropped = threads.submit(list, in_parallel(time.sleep, [(3600,)] * MANY, cancel))
    assert len(kept.result()) == MANY
    assert isinstance(dropped.exception(), Cancelled)


def test_a_worker_that_dies_gives_a_plain_error():
    with pytest.raises(DoinuError, match="worker-stopped"):
        list(in_parallel(os._exit, [(1,)] * MANY))
