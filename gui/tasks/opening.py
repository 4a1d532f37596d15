"""Opens a project, or starts one from a file or from another tune or part of the open one."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from ...core.formats.reading import (
    PROJECT_SUFFIX,
    READABLE_SUFFIXES,
    Pasted,
    is_project,
    list_tunes,
    read_piece,
)
from ...core.messages import DoinuError, message
from ...core.music.choices import Choices
from ...core.music.extraction import melody_of
from ...core.styles.library import missing_file
from ..document import Document
from ..examples import Example
from ..jobs import Jobs
from ..projects.recent import forget_file, remember_file
from ..sentences import say
from ..state import Source, State, Template
from .folders import last_folder, remember_folder

JOB = "open"


class Opener(QObject):
    def __init__(self, document: Document, jobs: Jobs, window: QWidget) -> None:
        super().__init__(window)
        self._document = document
        self._jobs = jobs
        self._window = window
        self._fallback: Example | None = None

    def open_first(self, path: Path | None, example: Example) -> None:
        """The example stands in for a file that is not given or can't be read."""
        if path:
            self._fallback = example
            self.open(path)
        else:
            self.open_example(example)

    def ask(self) -> None:
        patterns = " ".join(f"*{suffix}" for suffix in sorted({*READABLE_SUFFIXES, PROJECT_SUFFIX}))
        dialog = QFileDialog(
            self._window, self.tr("Open a Melody or a Project"), str(last_folder())
        )
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.setNameFilters(
            [self.tr("Music ({patterns})").format(patterns=patterns), self.tr("All files (*)")]
        )
        dialog.fileSelected.connect(lambda name: self.open(Path(name)))
        dialog.open()

    def open(self, path: Path) -> None:
        remember_folder(path)
        self._start(self.tr("Open"), path, partial(_opened, path), partial(remember_file, path))

    def open_text(
        self, text: str, then: Callable[[], object], refuse: Callable[[str], object]
    ) -> None:
        """ABC as it was copied from anywhere."""
        pasted = Pasted(text.encode(errors="replace"), self.tr("Pasted tune"))
        step = self.tr("Paste ABC")
        self._start(step, pasted, lambda: _template(_first_readable(pasted)), then, refuse)

    def open_example(self, example: Example) -> None:
        self._start(
            self.tr("Open Example"),
            example.path,
            lambda: _template(_first_readable(example.path), example.credit),
        )

    def choose_tune(self, source: Source, tune: int) -> None:
        self._start(
            self.tr("Choose Tune"),
            source.path,
            lambda: _template(_source(source.path, tune, source.tunes)),
        )

    def choose(self, step: str, source: Source, choices: Choices) -> None:
        self._start(step, source.path, lambda: _template(_chosen(source, choices)))

    def adopt(self, step: str, template: Template) -> None:
        """Start an untitled project. Undo brings back the last one, and closing asks about it."""
        state = self._document.state.value
        fresh = State(
            template,
            analysis=state.analysis,
            generation=replace(state.generation, pitches=None, durations=None, key=None),
            count=state.count,
            fixed_seed=state.fixed_seed,
            order=state.order,
        )
        self.take_up(step, fresh.opened_from())

    def take_up(self, step: str, state: State) -> None:
        """Show another project, in an undoable step."""
        self._jobs.cancel(JOB)
        is_first = self._document.state.value.template is None
        self._document.change(step, state)
        if is_first:
            self._document.history.clear()  # nobody wants to undo back to an empty window
        if style := missing_file(state.generation.style):
            self._document.problem.set(say(message("project-style-missing", name=style.name)))

    def _start(
        self,
        step: str,
        path: Path | Pasted,
        read: Callable[[], Template | State],
        then: Callable[[], object] = bool,
        refuse: Callable[[str], object] | None = None,
    ) -> None:
        def show(opened: Template | State) -> None:
            if isinstance(opened, State):
                self.take_up(step, opened)
            else:
                self.adopt(step, opened)
            then()

        self._document.problem.set("")
        self._jobs.start(
            JOB,
            self.tr("Reading {file}…").format(file=path.name),
            lambda _: [read()],
            on_result=show,
            on_failure=refuse or partial(self._refuse, path),
        )

    def _refuse(self, path: Path | Pasted, cause: str) -> None:
        if self._fallback and self._document.state.value.template is None:
            example, self._fallback = self._fallback, None
            self.open_example(example)
        if isinstance(path, Path) and not os.path.lexists(path):
            forget_file(path)
        text = self.tr("Couldn't open “{file}”. {cause}")
        self._document.problem.set(text.format(file=path.name, cause=cause))


def _opened(path: Path) -> Template | State:
    if not is_project(path):
        return _template(_first_readable(path))
    from ...core.project.files import open_project
    from ..own_styles import styles_folder
    from ..projects.snapshots import state_of

    project, edition = open_project(path, [styles_folder()])
    return state_of(project).opened_from(path.absolute(), edition)


def _source(path: Path | Pasted, tune: int, tunes: tuple[str, ...]) -> Source:
    return Source(path, tunes, tune, read_piece(path, tune))


def _chosen(source: Source, choices: Choices) -> Source:
    """The part and the bars are picked from the piece; the other choices shape the piece itself."""
    if replace(choices, part=source.choices.part, bars=source.choices.bars) != source.choices:
        piece = read_piece(source.path, source.tune, choices)
        source = replace(source, piece=replace(piece, credit=source.piece.credit))
    return replace(source, choices=choices)


def _first_readable(path: Path | Pasted) -> Source:
    """One bad tune at the head of a collection must not shut the user out of the rest."""
    tunes = tuple(list_tunes(path))
    for tune in range(1, len(tunes) + 1):
        with suppress(DoinuError):
            return _source(path, tune, tunes)
    return _source(path, 1, tunes)  # fails again, with the first tune's reason


def _template(source: Source, credit: str = "") -> Template:
    reading = melody_of(source.piece, source.choices)
    return Template(reading.melody, reading.warnings, source, credit or reading.melody.credit)
