"""From a key press in the window to the finished repaint, analysis included.

It uses the display that it is given: `xvfb-run -s "-screen 0 1920x1080x24"` provides one.
No edit is made twice, so only Undo can find its lines already engraved. CPU time is the
window's own, without that of the process which helps it to engrave.
"""

import gc
import time
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Iterator
from random import Random
from statistics import median

from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QWidget

from benchmarks.medleys import medley, real_tunes
from benchmarks.staging import pause, settle, staged_window
from benchmarks.tunes import DANCE_BOOKS
from doinu.core.music.melody import Melody
from doinu.gui.panels.template import TemplatePanel
from doinu.gui.score.typesetting import LOADING_SECONDS
from doinu.gui.state import Template
from doinu.gui.window import MainWindow

TARGETS = {100: 50, 1000: 250}  # ms, by notes
SIZES = ((1280, 720), (1920, 1080))
BETWEEN_KEYS = 150  # ms, as of a quick typist
ANYWHERE = {
    "Pitch": "Up",
    "Octave": "Ctrl+Down",
    "Duration": "3",
    "Rest": "Del",
    "Close a gap": "Ctrl+Del",
    "Insert": "Ins",
}
Timing = tuple[float, float]  # on the clock, and of the processor


class Typist:
    def __init__(self, window: MainWindow) -> None:
        self._window, self._document = window, window.work.document
        panel = window.findChild(TemplatePanel)
        assert panel
        self._score, self._is_painted = panel.score, False
        self._score.painted.connect(self._note_paint)
        self._random = Random(1)

    def edits(self, melody: Melody) -> Iterator[tuple[str, Timing | None]]:
        self._window.work.opener.adopt("Open", Template(melody))
        self._document.is_editing.set(True)
        settle(self._window)
        for name, keys in ANYWHERE.items():
            self._select(self._random.randrange(len(melody.notes) - len(ANYWHERE)))
            yield name, self._timed(keys, self._window)
        self._select(0)
        yield "Insert at the start", self._timed("Ins", self._window)
        yield "Undo", self._timed("Ctrl+Z", self._window)
        for name, field in (("Key", "Tonic"), ("Metre", "Metre")):
            yield name, self._timed("Return", self._dialog_with_another(field))
        yield "Undo", self._timed("Ctrl+Z", self._window)

    def _select(self, note: int) -> None:
        template = self._document.state.value.template
        assert template
        self._document.caret.set(None)  # inserting starts note input
        self._document.select(template, frozenset({note}))
        self._score.reveal(template.melody.note_places[note])

    def _dialog_with_another(self, field: str) -> QWidget:
        self._press("Alt+Return", self._ready(self._window))
        dialog = QApplication.activeModalWidget()
        assert dialog
        self._ready(dialog)
        box = next(box for box in dialog.findChildren(QComboBox) if box.accessibleName() == field)
        QTest.keySequence(box, QKeySequence("Up" if box.currentIndex() > 0 else "Down"))
        return dialog

    def _ready(self, window: QWidget) -> QWidget:
        window.activateWindow()
        self._score.setFocus()
        assert QTest.qWaitForWindowActive(window)
        pause(BETWEEN_KEYS)
        return window

    def _press(self, keys: str, window: QWidget) -> None:
        QTest.keySequence(window.windowHandle(), QKeySequence(keys))

    def _timed(self, keys: str, window: QWidget) -> Timing | None:
        """None where the key changed nothing, as a duration that the note already has."""
        self._ready(window)
        before, self._is_painted = self._document.state.value.template, False
        began, used = time.perf_counter(), time.process_time()
        self._press(keys, window)
        if self._document.state.value.template is before:
            return None
        while not self._is_painted:
            QApplication.processEvents()
        for _ in range(2):  # a new layout asks for its repaint a turn later
            QApplication.processEvents()
        return time.perf_counter() - began, time.process_time() - used

    def _note_paint(self) -> None:
        findings = self._document.findings.value
        self._is_painted = bool(findings and findings.fit(self._document.state.value))


def report(name: str, timings: list[Timing]) -> None:
    clock, processor = ([1000 * each for each in kind] for kind in zip(*timings, strict=True))
    figures = median(clock), max(clock), median(processor), max(processor)
    print(f"  {name:22}{len(timings):6}" + "".join(f"{each:9.1f}" for each in figures))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--melodies", type=int, default=8, help="for each length and window")
    count = parser.parse_args().melodies
    kinds = real_tunes(["essenFolksong/*.abc"]), real_tunes(DANCE_BOOKS)
    print(f"{'ms':24}{'edits':>6}{'median':>9}{'worst':>9}{'CPU med.':>9}{'worst':>9}")
    with staged_window() as (window, _):
        gc.freeze()  # as on launch
        typist = Typist(window)
        window.work.document.is_editing.set(True)
        pause(round(1000 * LOADING_SECONDS))
        for notes, target in TARGETS.items():
            for size in SIZES:
                window.resize(*size)
                timings = defaultdict[str, list[Timing]](list)
                for number in range(count):
                    for name, timing in typist.edits(medley(kinds[number % 2], notes)):
                        timings[name] += [timing] if timing else []
                print(f"{notes} notes, {size[0]}x{size[1]}; target {target}")
                for name, each in timings.items():
                    if each:
                        report(name, each)
                report("All", [timing for each in timings.values() for timing in each])


if __name__ == "__main__":
    main()
