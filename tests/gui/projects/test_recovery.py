import os
import shutil
import signal
import subprocess
import sys

import pytest
from PySide6.QtWidgets import QApplication, QMessageBox

from benchmarks.crashes import crash
from doinu.gui.projects.places import log_file, recovery_folder
from doinu.gui.projects.recovery_files import orphans_in
from doinu.gui.projects.snapshots import project_of
from doinu.gui.projects.windows import open_windows


def copies():
    return sorted(recovery_folder().rglob("*.doinu"))


def leave_as_a_crash_would(musician):
    """The lock names a living process, as it does when a process id has been used again."""
    musician.window.work.projects.recovery.flush()
    kept = recovery_folder().with_name("kept")
    shutil.copytree(recovery_folder(), kept)
    musician.window.discard_and_close()
    assert not any(recovery_folder().iterdir())
    shutil.copytree(kept, recovery_folder(), dirs_exist_ok=True)


def test_work_is_offered_after_a_crash_until_it_is_restored_or_discarded(launch, short_tune):
    crashed, path = launch(short_tune), short_tune.with_name("Named.doinu")
    crashed.save_as(path)
    crashed.lock_all()
    named = project_of(crashed.state)
    crashed.window.work.projects.recovery.flush()
    crashed.open(short_tune)
    crashed.lock_all()
    crashed.until(lambda: len(copies()) == 2)
    leave_as_a_crash_would(crashed)
    (copies()[0].parent / f".doinu-{'0' * 12}.part").touch()

    doubter = launch(short_tune)
    assert "“Goiza”" in doubter.dialog(QMessageBox).text()
    doubter.answer("&Discard")
    doubter.answer("&Later")
    assert doubter.window.close() and len(copies()) == 1
    assert not list(recovery_folder().rglob("*.part"))

    old = copies()
    restorer = launch(short_tune)
    restorer.answer("&Restore")
    assert project_of(restorer.state) == named
    assert restorer.window.windowHandle().title() == "Named* – Doinu"
    restorer.until(lambda: copies() and old[0] not in copies())
    assert not orphans_in(recovery_folder()) and len(copies()) == 1
    restorer.press("Ctrl+S")
    restorer.until(lambda: not copies())
    assert restorer.window.close() and not any(recovery_folder().iterdir())


def test_living_windows_leave_each_other_alone_and_each_loss_gets_a_window(launch, short_tune):
    one = launch(short_tune)
    one.lock_all()
    one.until(copies)
    other = launch(short_tune)
    assert QApplication.activeModalWidget() is None
    other.lock_all()
    other.until(lambda: len(copies()) == 2)
    shutil.copytree(recovery_folder(), short_tune.with_name("left"))
    other.window.discard_and_close()
    assert len(copies()) == 1
    one.window.discard_and_close()
    shutil.copytree(short_tune.with_name("left"), recovery_folder(), dirs_exist_ok=True)

    later = launch(short_tune)
    later.answer("&Restore")
    later.answer("&Restore")
    later.until(lambda: [each.isWindowModified() for each in open_windows()] == [True, True])


def test_a_failing_recovery_copy_is_reported_once(launch, short_tune):
    recovery_folder().parent.mkdir(parents=True)
    recovery_folder().touch()
    musician = launch(short_tune)
    musician.lock_all()
    musician.until(lambda: musician.reads("against a crash"))
    musician.click("Dismiss")
    musician.press("Ctrl+Z")
    musician.lock_all()
    musician.window.work.projects.recovery.flush()
    musician.wait()
    assert not musician.reads("against a crash")


@pytest.mark.parametrize("seed", [0, 3], ids=["saving", "untitled"])
def test_a_kill_damages_nothing(seed):
    outcome = crash(seed, life=0.7)
    assert outcome.changes > 1 and not outcome.is_damaged


FAULTY = """
import os, signal, threading
from dataclasses import replace
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMessageBox
from doinu.gui import app, window

def misbehave(self):
    for _ in range(3):
        QTimer.singleShot(0, lambda: 1 / 0)
    thread = threading.Thread(target=lambda: [][0])
    thread.start()
    thread.join()
    QTimer.singleShot(0, lambda: QTimer.singleShot(0, lambda: finish(self)))

def finish(self):
    print(*(box.text() for box in self.findChildren(QMessageBox)), flush=True)
    self.work.document.state.watch_part(lambda state: state.count, {8: None}.__getitem__)
    self.work.document.change("Count", replace(self.work.document.state.value, count=3))
    threading.Timer(0.05, os.kill, (os.getpid(), signal.SIGTERM)).start()

def show(self):
    self.show()
    self.completed.connect(lambda: misbehave(self))

window.MainWindow.show_when_ready = show
app.run(None)
"""


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_faults_give_one_message_and_a_log_and_a_signal_leaves_the_work():
    log_file().parent.mkdir(parents=True)
    log_file().write_text("old" * 500_000)
    done = subprocess.run(
        [sys.executable, "-c", FAULTY], capture_output=True, text=True, timeout=60
    )
    assert done.returncode == -signal.SIGTERM
    assert done.stdout.count("fault of its own") == 1 and str(log_file()) in done.stdout
    log = log_file().read_text()
    assert (log.count("ZeroDivisionError"), log.count("IndexError"), len(log) < 9999) == (
        1,
        1,
        True,
    )
    assert "KeyError: 3" in log
    assert [orphan.copy.project.count for orphan in orphans_in(recovery_folder())] == [3]
