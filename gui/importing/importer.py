"""Reads the open file again in another way, and opens ABC that is pasted or dropped."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from ...core.analysis.decisions import NO_DECISIONS
from ...core.music.choices import Choices
from ...core.music.melody import Melody
from ..state import Source, Template
from ..tasks.opening import JOB
from ..widgets.question import ask

if TYPE_CHECKING:
    from ..workspace import Workspace

_FIELD = re.compile(r"^\s*[XK]:", re.M)


class Importer(QObject):
    declined = Signal()  # the user kept their edits instead

    def __init__(self, work: "Workspace", window: QWidget) -> None:
        super().__init__(window)
        self._work, self._window = work, window
        self._as_read = WeakKeyDictionary[Source, Melody]()
        work.document.state.watch_part(lambda state: state.template, self._note)

    @property
    def source(self) -> Source:
        template = self._work.document.state.value.template
        assert template and template.source
        return template.source

    def choose_tune(self, tune: int) -> None:
        self._unless_edited(partial(self._work.opener.choose_tune, self.source, tune))

    def choose(self, step: str, **changes: Any) -> None:
        """With these fields of the reading choices changed."""
        self._use(step, replace(self.source.choices, **changes))

    def show_full_score(self) -> None:
        from .score_dialog import FullScoreDialog

        use = partial(self._use, self.tr("Choose from the Full Score"))
        FullScoreDialog(self.source, use, self._window).open()

    def ask_for_text(self, text: str | None = None) -> None:
        from .paste_dialog import PasteDialog

        text = QGuiApplication.clipboard().text() if text is None else text
        dialog = PasteDialog(text, self._read_text, self._window)
        dialog.rejected.connect(partial(self._work.jobs.cancel, JOB))
        dialog.open()

    def take_dropped(self, text: str) -> None:
        """Almost any words make notes in ABC, so text without its fields is shown first."""
        if _FIELD.search(text):
            self._read_text(text, bool, self._work.document.problem.set)
        else:
            self.ask_for_text(text)

    def _note(self, template: Template | None) -> None:
        if template and template.source:
            self._as_read.setdefault(template.source, template.melody)

    def _use(self, step: str, choices: Choices) -> None:
        self._unless_edited(partial(self._work.opener.choose, step, self.source, choices))

    def _unless_edited(self, read: Callable[[], object]) -> None:
        state = self._work.document.state.value
        assert state.template
        if state.template.melody is self._as_read[self.source] and state.decisions == NO_DECISIONS:
            read()
            return
        ask(
            self._window,
            self.tr("Read the file again, without your changes to the melody and its patterns?"),
            self.tr("Undo brings them back."),
            risky={self.tr("Read Again"): read},
            way_out={self.tr("Keep My Changes"): self.declined.emit},
        )

    def _read_text(
        self, text: str, then: Callable[[], object], refuse: Callable[[str], object]
    ) -> None:
        header = "" if _FIELD.search(text) else "X:1\n"
        self._work.opener.open_text(header + text, then, refuse)
