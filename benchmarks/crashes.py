"""Kills the application at random moments while it edits, generates and saves.

After each kill the project must open as one that was saved, and the latest of it and the recovery
copy shows how many seconds of work were lost. It needs no screen.
"""

import os
import subprocess
import sys
import time
from argparse import ArgumentParser
from hashlib import sha256
from itertools import count
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch

from PySide6.QtCore import QTimer

from doinu.core.editing.notes import entered
from doinu.core.editing.pitches import moved_by_steps
from doinu.core.editing.text import with_title
from doinu.core.formats.reading import read_melody
from doinu.core.messages import DoinuError, Message
from doinu.core.project.files import open_project, save_project, to_bytes
from doinu.core.project.project import Project, SavedTemplate
from doinu.gui import app
from doinu.gui.examples import examples
from doinu.gui.projects.recovery_files import orphans_in
from doinu.gui.projects.snapshots import project_of
from doinu.gui.state import State
from doinu.gui.window import MainWindow

LONGEST_LIFE = 4.0  # seconds, from the first edit
EDIT_PAUSE, GENERATING_PAUSE = 30, 500  # ms
# The share of edits that a save follows. None is untitled work, which is never saved.
HABITS = (1.0, 0.3, 0.02, None)


class Outcome(NamedTuple):
    is_damaged: bool
    seconds_lost: float
    changes: int
    was_writing: bool


def crash(seed: int, life: float) -> Outcome:
    with TemporaryDirectory() as name:
        folder = Path(name)
        path, journal = folder / "work.doinu", folder / "journal"
        save_project(Project(SavedTemplate(read_melody(examples()[0].path).melody)), path)
        homes = {f"XDG_{kind}_HOME": name for kind in ("CONFIG", "DATA", "STATE", "CACHE")}
        with subprocess.Popen(
            [sys.executable, "-m", __spec__.name, "--victim", name, "--seed", str(seed)],
            env={**os.environ, **homes, "QT_QPA_PLATFORM": "offscreen"},
            stdout=subprocess.PIPE,
        ) as victim:
            assert victim.stdout and victim.stdout.readline(), "the application did not start"
            time.sleep(life)
            assert victim.poll() is None, "the application ended by itself"
            victim.kill()
            killed = time.time()
        entries = [line.split() for line in journal.read_text().split("\n")[:-1]]
        was_writing = any(folder.rglob(".doinu-*.part"))
        copies = [orphan.copy for orphan in orphans_in(folder / "Doinu" / "recovery")]
        prints = [each[0] for each in entries]
        try:
            found = [_print_of(copy.project) for copy in copies if not isinstance(copy, Message)]
            if HABITS[seed % len(HABITS)] is None:
                latest = max(map(prints.index, found), default=0)
            else:
                latest = max(map(prints.index, [*found, _print_of(open_project(path).project)]))
        except (
            DoinuError,
            ValueError,
        ):  # it doesn't open, or is none of the states that there were
            return Outcome(True, life, len(entries), was_writing)
        first_lost = min([killed, *(float(each[1]) for each in entries[latest + 1 :])])
        return Outcome(len(found) < len(copies), killed - first_lost, len(entries), was_writing)


def _print_of(project: Project) -> str:
    return sha256(to_bytes(project)).hexdigest()


def _work(window: MainWindow, journal: Path, random: Random, habit: float | None) -> None:
    """Edits until it is killed, and notes each state with the time at which it was asked for."""
    work, steps, asked = window.work, count(1), [time.time()]

    def note(state: State) -> None:
        with journal.open("a") as file:
            print(_print_of(project_of(state)), asked.pop() if asked else time.time(), file=file)

    def step() -> None:
        number, melody = next(steps), work.editor.melody
        index = random.randrange(len(melody.notes))
        chosen = melody.notes[index]
        if random.random() < 0.8:
            edit = moved_by_steps(melody, [chosen.id], -1 if melody.pitches[index] > 67 else 1)
        else:
            edit = entered(melody, melody.onsets[index], chosen.pitch, melody.durations[0])
        asked.append(time.time())
        work.editor.apply("Edit", with_title(edit.melody, f"Step {number}"))  # so none recurs
        if is_generating := number % 25 == 2:
            work.generator.start()
        if habit and random.random() < habit:
            work.projects.save()
        QTimer.singleShot(GENERATING_PAUSE if is_generating else EDIT_PAUSE, step)

    work.document.state.watch(note)
    step()
    print(flush=True)


def _be_victim(folder: Path, seed: int) -> None:
    habit = HABITS[seed % len(HABITS)]
    show = MainWindow.show_when_ready

    def show_and_work(window: MainWindow) -> None:
        show(window)
        window.completed.connect(lambda: _work(window, folder / "journal", Random(seed), habit))

    with patch.object(MainWindow, "show_when_ready", show_and_work):
        app.run(None if habit is None else folder / "work.doinu")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--victim", type=Path, help="be the application that is killed")
    options = parser.parse_args()
    if options.victim:
        _be_victim(options.victim, options.seed)
        return
    random = Random(options.seed)
    outcomes = [crash(seed, random.uniform(0, LONGEST_LIFE)) for seed in range(options.kills)]
    losses = [outcome.seconds_lost for outcome in outcomes]
    print(f"Kills: {len(outcomes)}, after {sum(each.changes for each in outcomes)} changes in all")
    print(f"Kills in the middle of writing a file: {sum(each.was_writing for each in outcomes)}")
    print(f"Damaged projects or recovery copies: {sum(each.is_damaged for each in outcomes)}")
    print(f"Work lost: median {median(losses):.2f} s, worst {max(losses):.2f} s")


if __name__ == "__main__":
    main()
