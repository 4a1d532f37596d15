import threading

import pytest
from PySide6.QtWidgets import QProgressBar, QToolButton

from doinu.core.messages import DoinuError
from doinu.gui.jobs import Jobs
from doinu.gui.panels.job_status import JobStatus


@pytest.fixture
def jobs(qapp, no_leaked_threads):
    jobs = Jobs()
    yield jobs
    jobs.close()


def start(jobs, work):
    heard = []
    jobs.start("test", "Working", work, on_result=heard.append, on_failure=heard.append)
    return heard


def endless(progress):
    while True:
        progress(1, 3)
        threading.Event().wait(0.001)


def test_results_arrive_in_order_on_the_windows_thread(qtbot, jobs):
    heard = []
    jobs.start(
        "test",
        "Working",
        lambda _: range(3),
        on_result=lambda result: heard.append((result, threading.current_thread())),
        on_failure=pytest.fail,
    )
    qtbot.waitUntil(lambda: not jobs.running)
    assert heard == [(result, threading.main_thread()) for result in range(3)]


def test_a_newer_job_does_not_wait_for_the_stale_one_whose_result_is_dropped(qtbot, jobs):
    begun, release = threading.Event(), threading.Event()
    stale = start(jobs, lambda _: [begun.set(), release.wait(10)])
    begun.wait(10)
    fresh = start(jobs, lambda _: ["fresh"])
    qtbot.waitUntil(lambda: fresh == ["fresh"])
    release.set()
    qtbot.wait(50)
    assert stale == []


def test_the_status_bar_shows_progress_and_cancels(qtbot, jobs):
    status = JobStatus(jobs)
    qtbot.addWidget(status)
    start(jobs, endless)
    bar = status.findChild(QProgressBar)
    qtbot.waitUntil(lambda: status.isVisible() and (bar.value(), bar.maximum()) == (1, 3))
    status.findChild(QToolButton).click()
    assert not jobs.running
    assert not status.isVisible()


def test_a_failure_comes_as_a_sentence(qtbot, jobs):
    def fail(progress):
        raise DoinuError("file-empty")

    heard = start(jobs, fail)
    qtbot.waitUntil(lambda: not jobs.running)
    assert "The file is empty" in heard[0]


def test_a_bug_is_both_shown_and_raised(qtbot, jobs):
    with qtbot.captureExceptions() as raised:
        heard = start(jobs, lambda _: [1 // 0])
        qtbot.waitUntil(lambda: not jobs.running)
    assert "ZeroDivisionError" in heard[0]
    assert raised[0][0] is ZeroDivisionError
