"""Asks about each unsaved project before a window closes."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from ..document import Document
from ..state import ProjectFile
from ..widgets.question import ask
from .saving import ProjectSaver
from .unsaved import Unsaved

Then = Callable[[bool], object]  # is told whether the window may close


class Closing(QObject):
    def __init__(
        self, document: Document, unsaved: Unsaved, saver: ProjectSaver, window: QWidget
    ) -> None:
        super().__init__(window)
        self._document = document
        self._unsaved = unsaved
        self._saver = saver
        self._window = window
        self._askers: list[Then] = []

    @property
    def is_needed(self) -> bool:
        return bool(self._unsaved.value) or self._saver.is_busy

    def settle(self, then: Then) -> None:
        """A second request joins the questions that are under way."""
        self._askers.append(then)
        if len(self._askers) == 1:
            self._saver.when_idle(partial(self._go_on, frozenset()))

    def _go_on(self, given_up: frozenset[ProjectFile], is_wanted: bool = True) -> None:
        left = [state for state in self._unsaved.value if state.file not in given_up]
        if not (left and is_wanted):
            askers, self._askers = self._askers, []
            for then in askers:
                then(is_wanted)
            return
        state, go_on = left[0], partial(self._go_on, given_up)
        detail = self.tr("If you don't save it, your changes will be lost.")
        if state.file is not self._document.state.value.file:
            detail = self.tr("You worked on it earlier in this window.") + " " + detail
        risky = {self.tr("&Don't Save"): partial(self._go_on, given_up | {state.file})}
        if len(left) > 1:
            none = self.tr("Don't Save A&ny ({count})").format(count=len(left))
            risky[none] = partial(self._go_on, given_up | {each.file for each in left})
        ask(
            self._window,
            self.tr("Save the project “{name}” before closing?").format(name=state.name),
            detail,
            safe={self.tr("&Save"): partial(self._saver.save, state, go_on)},
            risky=risky,
            way_out={self.tr("Cancel"): partial(go_on, False)},
        )
