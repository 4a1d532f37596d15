"""Which of a window's projects differ from their files.

Opening something is an undoable step, so a window's history can hold several projects. Each
state names its own file, and saving never writes one project over another.
"""

from ..document import Document
from ..state import ProjectFile, State
from ..watched import Watched
from .snapshots import project_of


class Unsaved(Watched[tuple[State, ...]]):
    """The latest state of each, with the one on show first."""

    def __init__(self, document: Document) -> None:
        super().__init__(())
        self._document = document
        self._files: dict[ProjectFile, None] = {}
        self._shown = document.state.value
        self._index = document.history.index()
        self._if_undone: tuple[ProjectFile, State | None] | None = None
        document.state.watch_first(self._follow)
        document.history.indexChanged.connect(self._follow_history)

    @property
    def has_present(self) -> bool:
        return len(self.value) > len(self.set_aside)

    @property
    def set_aside(self) -> list[State]:
        return [state for state in self.value if state.file is not self._shown.file]

    def refresh(self) -> None:
        present = self._document.state.value
        self._files[present.file] = None
        others = (file.left_at for file in reversed(self._files) if file is not present.file)
        self.set(tuple(state for state in (present, *others) if state and _is_modified(state)))

    def latest(self, state: State) -> State:
        """Variations may have arrived while a dialog was open."""
        present = self._document.state.value
        return present if present.file is state.file else state.file.left_at or state

    def _follow(self, state: State) -> None:
        left, self._shown = self._shown, state
        if left.file is not state.file:
            self._if_undone = left.file, left.file.left_at
            left.file.left_at = left
        self.refresh()

    def _follow_history(self, index: int) -> None:
        """Undoing the opening of a project, and all that came after, leaves nothing new to save."""
        if self._if_undone and index < self._index:
            file, earlier = self._if_undone
            file.left_at = earlier
            self.refresh()
        self._index, self._if_undone = index, None


def _is_modified(state: State) -> bool:
    saved = state.file.saved
    if state.template is None or state is saved:
        return False
    return saved is None or project_of(state) != project_of(saved)
