"""Offers back the work that a crash left behind."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QDateTime, QLocale, QObject
from PySide6.QtWidgets import QWidget

from ...core.messages import Message
from ..sentences import say
from ..state import ProjectFile, State
from ..widgets.question import ask
from ..workspace import Workspace
from .places import recovery_folder
from .recovery_files import Orphan, orphans_in
from .snapshots import state_of
from .windows import new_window


class Restorer(QObject):
    def __init__(self, work: Workspace, window: QWidget) -> None:
        super().__init__(window)
        self._work = work
        self._window = window
        self._open_cases: list[Orphan] = []

    def start(self) -> None:
        root = recovery_folder()
        self._work.jobs.start(
            "find-unsaved",
            self.tr("Looking for unsaved work…"),
            lambda _: [orphans_in(root)],
            on_result=self._begin,
            on_failure=self._work.document.problem.set,
        )

    def _begin(self, orphans: Sequence[Orphan]) -> None:
        self._open_cases = list(orphans)
        self._offer(orphans, [])

    def _offer(self, orphans: Sequence[Orphan], wanted: list[tuple[Orphan, State]]) -> None:
        """All are asked about before any is restored, or a new window would hide the questions."""
        if not orphans:
            for each in wanted:
                self._restore(*each)
            return
        orphan, go_on = orphans[0], partial(self._offer, orphans[1:], wanted)

        def answer(*, restores: State | None = None, discards: bool = False) -> None:
            if restores:
                wanted.append((orphan, restores))
            else:
                self._close_case(orphan, removes=discards)
            go_on()

        moment = QDateTime.fromSecsSinceEpoch(int(orphan.time))
        when = QLocale().toString(moment, self.tr("d MMMM yyyy, HH:mm"))
        if isinstance(orphan.copy, Message):
            text = self.tr("Unsaved work from {when} can't be restored. It is in {file}.")
            question = text.format(when=when, file=orphan.shelf.file(orphan.name))
            detail, safe = say(orphan.copy), {}
        else:
            file = ProjectFile(orphan.copy.path, orphan.copy.edition)
            state = file.left_at = replace(state_of(orphan.copy.project), file=file)
            text = self.tr("Doinu closed with unsaved work on “{name}”. Restore it?")
            question = text.format(name=state.name)
            text = self.tr("It was last changed on {when}. Later keeps it for the next launch.")
            detail = text.format(when=when)
            safe = {self.tr("&Restore"): partial(answer, restores=state)}
        ask(
            self._window,
            question,
            detail,
            safe=safe,
            risky={self.tr("&Discard"): partial(answer, discards=True)},
            way_out={self.tr("&Later"): answer},
        )

    def _restore(self, orphan: Orphan, state: State) -> None:
        """The old copy goes only once the window has made its own."""
        work = self._work
        if work.projects.unsaved.has_present:
            work = new_window().work
        work.projects.recovery.once_safe[state.file] = partial(self._close_case, orphan)
        work.opener.take_up(self.tr("Restore"), state)

    def _close_case(self, orphan: Orphan, *, removes: bool = True) -> None:
        if removes:
            orphan.shelf.remove(orphan.name)
        self._open_cases.remove(orphan)
        if not any(each.shelf is orphan.shelf for each in self._open_cases):
            orphan.shelf.leave()
