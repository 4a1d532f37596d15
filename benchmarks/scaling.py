"""How opening, analysing and scrolling grow from 1,000 notes to 10,000, in the real window.

It uses the display that it is given: `xvfb-run -s "-screen 0 1920x1080x24"` provides one.
Each file gets a new process, which first opens a short file of the same format. Time and memory
count from then on, so the program's fixed costs don't flatter the ratios. Linux only.
"""

import json
import re
import subprocess
import sys
import time
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication

from benchmarks.medleys import medley, real_tunes
from benchmarks.staging import settle, staged_window
from benchmarks.tunes import DANCE_BOOKS
from doinu.core.formats.writing import write_melody
from doinu.core.music.melody import Melody
from doinu.core.music.note import Note
from doinu.core.music.pitch import Pitch
from doinu.gui.panels.template import TemplatePanel
from doinu.gui.window import MainWindow

WARM_UP, SHORT, LONG = 20, 1000, 10_000
TARGET = 15
SUFFIXES = (".musicxml", ".mid", ".abc")
COLUMNS = ("open, s", "scroll, s", "both, s", "CPU, s", "memory, MB")


def one_note(notes: int) -> Melody:
    pitch = Pitch.written("A", 0, 4)
    return Melody(tuple(Note(place, Fraction(1), pitch) for place in range(notes)))


def megabytes(field: str) -> float:
    found = re.search(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())
    assert found
    return int(found[1]) / 1024


def open_and_analyse(window: MainWindow, path: Path) -> None:
    work = window.work
    work.opener.open(path)
    while work.jobs.running:
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    QApplication.processEvents()
    findings = work.document.findings.value
    assert findings and findings.template.file_name == path.name, work.document.problem.value


def scroll_through(panel: TemplatePanel) -> None:
    bar = panel.area.verticalScrollBar()
    while bar.value() < bar.maximum():
        bar.triggerAction(bar.SliderAction.SliderPageStepAdd)
        for _ in range(2):  # the height is corrected a turn later
            QApplication.processEvents()


def measure(warm_up: Path, path: Path) -> list[float]:
    with staged_window() as (window, _):
        panel = window.findChild(TemplatePanel)
        assert panel
        open_and_analyse(window, warm_up)
        settle(window)
        Path("/proc/self/clear_refs").write_text("5")  # the peak starts again
        memory, used, began = megabytes("VmRSS"), time.process_time(), time.perf_counter()
        open_and_analyse(window, path)
        opened = time.perf_counter()
        scroll_through(panel)
        ended, used = time.perf_counter(), time.process_time() - used
        return [opened - began, ended - opened, ended - began, used, megabytes("VmHWM") - memory]


def compare(name: str, make: Callable[[int], Melody], folder: Path) -> None:
    melodies = {notes: make(notes) for notes in (WARM_UP, SHORT, LONG)}
    for suffix in SUFFIXES:
        paths = [folder / f"{notes}{suffix}" for notes in melodies]
        for melody, path in zip(melodies.values(), paths, strict=True):
            write_melody(melody, path)
        command = [sys.executable, "-m", "benchmarks.scaling", str(paths[0])]
        short, long = (json.loads(subprocess.check_output([*command, str(p)])) for p in paths[1:])
        cells = (f"{a:.2f} {b:.2f} x{b / a:.1f}" for a, b in zip(short, long, strict=True))
        print(f"{name + suffix:19}" + "".join(f"{cell:>20}" for cell in cells), flush=True)


def main() -> None:
    if sys.argv[1:]:
        print(json.dumps(measure(*map(Path, sys.argv[1:]))))
        return
    print(f"At {SHORT} notes, at {LONG}, and their ratio; the target is at most {TARGET}")
    print(" " * 19 + "".join(f"{column:>20}" for column in COLUMNS))
    tunes = real_tunes(DANCE_BOOKS)
    with TemporaryDirectory() as folder:
        compare("medley", lambda notes: medley(tunes, notes), Path(folder))
        compare("one-note", one_note, Path(folder))


if __name__ == "__main__":
    main()
