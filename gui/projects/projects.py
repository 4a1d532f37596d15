"""All that keeps a window's work safe."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from ..document import Document
from ..state import ProjectFile
from .closing import Closing
from .places import recovery_folder
from .recovery import Recovery
from .saving import ProjectSaver
from .unsaved import Unsaved

if TYPE_CHECKING:
    from ..workspace import Workspace


class Projects(QObject):
    told = Signal(str)  # for the status bar

    def __init__(self, document: Document, window: QWidget) -> None:
        super().__init__(window)
        self._document = document
        self._window = window
        self.unsaved = Unsaved(document)
        self.saver = ProjectSaver(document, self.unsaved, self.told.emit, window)
        self.closing = Closing(document, self.unsaved, self.saver, window)
        self.recovery = Recovery(document, self.unsaved, window)
        document.state.watch_part(lambda state: state.file, self._point_to_unsaved)

    def save(self) -> None:
        self.saver.save(self._document.state.value)

    def save_as(self) -> None:
        self.saver.save_as(self._document.state.value)

    def offer_leftovers(self, work: "Workspace") -> None:
        if any(recovery_folder().glob("*")):  # seldom, so most launches load nothing for it
            from .restoring import Restorer

            Restorer(work, self._window).start()

    def close(self) -> None:
        self.saver.close()
        self.recovery.close()

    def _point_to_unsaved(self, _: ProjectFile) -> None:
        text = self.tr("Your unsaved work is under File > Back to Unsaved Work.")
        self.told.emit(text if self.unsaved.set_aside else "")
