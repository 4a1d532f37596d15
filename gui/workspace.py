"""A window's document, and the tasks that act on it."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMainWindow

from .document import Document
from .jobs import Jobs
from .playback import Playback
from .tasks.analysing import Analyser
from .tasks.generating import Generator
from .tasks.keeping import Keeper
from .tasks.opening import Opener
from .tasks.playing import Performer
from .tasks.saving import Saver
from .zoom import Zoom

if TYPE_CHECKING:
    from .editing.editor import Editor
    from .importing.importer import Importer
    from .library.browser import LibraryBrowser
    from .note_actions import NoteActions
    from .projects.projects import Projects
    from .structure.actions import PatternActions
    from .structure.reviser import Reviser


class Workspace:
    def __init__(self, window: QMainWindow) -> None:
        self._window = window
        self.closing: list[Callable[[], object]] = []  # each lets go of a device
        self.document = Document(window)
        self.zoom = Zoom()
        self.jobs = Jobs(window)
        self.playback = Playback(parent=window)
        self.opener = Opener(self.document, self.jobs, window)
        self.analyser = Analyser(self.document, self.jobs, window)
        self.generator = Generator(self.document, self.jobs, window)
        self.keeper = Keeper(self.document, window)
        self.performer = Performer(self.document, self.playback, window)
        self.saver = Saver(self.document, self.jobs, self.playback, window)

    @cached_property
    def editor(self) -> "Editor":
        from .editing.editor import Editor

        return Editor(self, self._window)

    @cached_property
    def importer(self) -> "Importer":
        from .importing.importer import Importer

        return Importer(self, self._window)

    @cached_property
    def note_actions(self) -> "NoteActions":
        from .note_actions import NoteActions  # not needed for the first score

        return NoteActions(self, self._window)

    @cached_property
    def library(self) -> "LibraryBrowser":
        from .library.browser import LibraryBrowser

        return LibraryBrowser(self, self._window)

    @cached_property
    def projects(self) -> "Projects":
        from .projects.projects import Projects

        return Projects(self.document, self._window)

    @cached_property
    def reviser(self) -> "Reviser":
        from .structure.reviser import Reviser

        return Reviser(self.document, self._window)

    @cached_property
    def pattern_actions(self) -> "PatternActions":
        from .structure.actions import PatternActions

        return PatternActions(self, self._window)

    def close(self) -> None:
        self.projects.close()
        if "library" in vars(self):
            self.library.shut_down()
        for release in self.closing:
            release()
        self.playback.close()
        self.jobs.close()
