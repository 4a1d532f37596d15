"""How quickly the window launches, analyses, follows a threshold and shows new variations.

It uses the display that it is given: `xvfb-run -s "-screen 0 1920x1080x24"` provides one.
"""

import os
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import median, quantiles
from unittest.mock import patch

from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication, QSlider

from benchmarks.staging import settle, staged_window
from doinu.core.analysis.analyse import analyse
from doinu.core.analysis.settings import DEFAULT_THRESHOLD
from doinu.core.formats.reading import read_melody
from doinu.core.formats.writing import write_melody
from doinu.core.music.melody import Melody
from doinu.core.styles.corpora import corpus_folder
from doinu.gui.panels.threshold import STOPS, Threshold
from doinu.gui.panels.variation_card import VariationCard
from doinu.gui.state import Take
from doinu.gui.window import MainWindow
from doinu.gui.workspace import Workspace

NOTES = 100
LAUNCHES = 15
ANALYSES = 51
SWEEPS = 5
VARIED_NOTES = 60
BATCHES = 21
SONGS = {NOTES: 51, VARIED_NOTES: 25}  # their numbers in the file

# Each prints a line once its score is painted, and quits.
BARE = """
import os, sys, verovio
from PySide6.QtSvgWidgets import QSvgWidget
from PySide6.QtWidgets import QApplication

class Window(QSvgWidget):
    def paintEvent(self, event):
        super().paintEvent(event)
        print(flush=True)
        os._exit(0)

application = QApplication([])
verovio.enableLog(verovio.LOG_OFF)
toolkit = verovio.toolkit()
toolkit.loadFile(sys.argv[1])
# Qt skips an <svg> within another, and would paint nothing.
head, _, rest = toolkit.renderToSVG(1).rpartition("<svg")
window = Window()
window.load((head + "<g" + rest.replace("</svg>", "</g>", 1)).encode())
window.resize(1600, 1000)
window.show()
application.exec()
"""
DOINU = """
import os
from doinu.cli.main import main
from doinu.gui import app

def prepare_and_listen(application, prepare=app.prepare):
    from doinu.gui.score.view import ScoreView

    def paint_and_report(view, event, paint=ScoreView.paintEvent):
        paint(view, event)
        if view.window().work.document.findings.value:
            print(flush=True)
            os._exit(0)

    ScoreView.paintEvent = paint_and_report
    prepare(application)

app.prepare = prepare_and_listen
main()
"""


def folk_song(notes: int) -> Melody:
    song = read_melody(corpus_folder() / "essenFolksong" / "boehme10.abc", SONGS[notes]).melody
    assert len(song.notes) == notes
    return song


def launch(program: str, path: Path) -> float:
    began = time.perf_counter()
    # Both get default settings, and compiled modules as after any first launch.
    folder = str(path.parent)
    environment = os.environ | {"XDG_CONFIG_HOME": folder, "PYTHONPYCACHEPREFIX": folder}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    environment["QT_LOGGING_RULES"] = "*=false"
    command = [sys.executable, "-c", program, str(path)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as process:
        assert process.stdout and process.stdout.readline(), "no score was painted"
        return time.perf_counter() - began


def analyses(song: Melody) -> Iterator[float]:
    """Each from scratch: only the background model, which belongs to no tune, stays loaded."""
    for _ in range(ANALYSES):
        for name in ("analyse", "covering", "lines"):
            for value in vars(sys.modules[f"doinu.core.analysis.{name}"]).values():
                if hasattr(value, "cache_clear") and value.__module__.endswith(name):
                    value.cache_clear()
        melody = replace(song)
        began = time.perf_counter()
        analyse(melody)
        yield time.perf_counter() - began


def threshold_changes(window: MainWindow) -> Iterator[float]:
    """Only moves that change the structure count, since the others have little to repaint."""
    findings = window.work.document.findings
    for slider in window.findChildren(QSlider):
        if not isinstance(slider.parent(), Threshold):
            continue
        for stop in list(range(len(STOPS))) * SWEEPS + [STOPS.index(DEFAULT_THRESHOLD)]:
            before = findings.value
            began = time.perf_counter()
            slider.setValue(stop)
            for _ in range(2):  # a new layout asks for its repaint a turn later
                QApplication.processEvents()
            elapsed = time.perf_counter() - began
            assert before and findings.value
            if findings.value.structure != before.structure:
                yield elapsed


def batch(window: MainWindow) -> tuple[float, float]:
    """From pressing Generate until its first variation is painted, and until all are made."""
    work = window.work
    painted: list[float] = []

    def note_the_time() -> None:
        painted.append(time.perf_counter())

    def build_and_listen(card: VariationCard, work: Workspace, take: Take) -> None:
        build(card, work, take)
        card.score.painted.connect(note_the_time)

    build = VariationCard.__init__
    with patch.object(VariationCard, "__init__", build_and_listen):
        began = time.perf_counter()
        work.generator.start()
        while work.jobs.running:
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        ended = time.perf_counter()
        settle(window)
    assert painted, work.document.conflict.value
    return painted[0] - began, ended - began


def report(name: str, seconds: Sequence[float], target: str = "") -> None:
    middle, slow = median(seconds), quantiles(seconds, n=10)[-1]
    print(f"{name:44}{middle * 1000:8.1f}{slow * 1000:8.1f}{len(seconds):6}  {target}")


def main() -> None:
    song = folk_song(NOTES)
    print(f"{song.title}, {NOTES} notes\n{'ms':44}{'median':>8}{'90%':>8}{'runs':>6}  target")
    with staged_window() as (window, folder):
        path = folder / "song.musicxml"
        write_melody(song, path)
        pairs = [(launch(BARE, path), launch(DOINU, path)) for _ in range(LAUNCHES + 1)]
        bare, ours = zip(*pairs[1:], strict=True)
        report("Launch: bare PySide6 and verovio", bare)
        report("Launch: Doinu", ours, f"3 times bare; is {median(ours) / median(bare):.2f}")
        report("Analysis", list(analyses(song)), "10")
        window.work.opener.open(path)
        for width, height in ((1280, 720), (1920, 1080)):
            window.resize(width, height)
            settle(window)
            report(f"Threshold to repaint, {width}x{height}", list(threshold_changes(window)), "16")
        write_melody(folk_song(VARIED_NOTES), path)
        window.work.opener.open(path)
        settle(window)
        cold = batch(window)[0] * 1000
        print(f"{VARIED_NOTES} notes; after launch, the first variation is painted in {cold:.1f}")
        for width, height in ((1280, 720), (1920, 1080)):
            window.resize(width, height)
            settle(window)
            first, whole = zip(*(batch(window) for _ in range(BATCHES)), strict=True)
            report(f"Generate to first painted, {width}x{height}", first, "100")
            report(f"Generate to all eight made, {width}x{height}", whole)


if __name__ == "__main__":
    main()
