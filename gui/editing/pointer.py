"""Editing with the pointer: dragging a notehead up or down, and clicking notes onto the staff."""

from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction

from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication

from ...core.analysis.structure import Structure
from ...core.editing.carrying import carried
from ...core.editing.edit import Ids
from ...core.editing.pitches import moved_by_steps
from ...core.editing.places import bar_start
from ...core.messages import DoinuError
from ...core.music.melody import Melody
from ...core.notation.bars import Notation
from ...core.notation.staff import clef_for
from ..score.marks import Shadow
from ..score.selectable import SelectableScore
from ..state import State
from ..workspace import Workspace
from .entry import NoteEntry

GRIP = 0.35  # staff spaces around a notehead
LEAST_DRAG = 0.7  # staff spaces, in edit mode
FARTHEST_STEP = 14  # from the middle line
Type = QEvent.Type


@dataclass
class _Drag:
    place: int
    start: QPointF  # on the screen, since the staff moves as its ink grows
    space: float
    state: State
    ids: Ids = ()  # empty until the drag proves to be a vertical one
    structure: Structure | None = None
    steps: int = 0


class ScorePointer(QObject):
    def __init__(self, work: Workspace, score: SelectableScore, entry: NoteEntry) -> None:
        super().__init__(score)
        self._document, self._editor = work.document, work.editor
        self._score, self._entry = score, entry
        self._drag: _Drag | None = None
        score.installEventFilter(self)
        work.document.caret.watch(lambda _: score.mark(shadow=None))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == Type.Leave and self._score.marks.shadow:
            self._score.mark(shadow=None)
        if not isinstance(event, QMouseEvent):
            return False
        if event.type() == Type.MouseMove:
            return self._drag_to(self._drag, event) if self._drag else self._hover(event)
        if event.button() != Qt.MouseButton.LeftButton:
            return False
        if event.type() == Type.MouseButtonRelease:
            return self._release()
        return not event.modifiers() and self._press(event)

    def _press(self, event: QMouseEvent) -> bool:
        point, score = event.position(), self._score
        if score.is_on_band(point) or not (near := score.head_near(point)):
            return False
        (placed, head), melody = near, self._editor.melody
        if self._entry.is_on:
            if shadow := self._shadow_at(point):
                time = _onsets_of_heads(melody, head.place)[score.heads_of(head.place).index(head)]
                self._entry.enter_on_step(time, clef_for(melody).value + shadow.steps)
            return True
        space = placed.line.scale.space
        grip = head.box.adjusted(-GRIP * space, -GRIP * space, GRIP * space, GRIP * space)
        if melody.events[head.place].pitch and grip.contains(point - QPointF(0, placed.y)):
            state = self._document.state.value
            self._drag = _Drag(head.place, event.globalPosition(), space, state)
        return False

    def _hover(self, event: QMouseEvent) -> bool:
        shadow = self._shadow_at(event.position()) if self._entry.is_on else None
        if shadow != self._score.marks.shadow:
            self._score.mark(shadow=shadow)
        return False

    def _shadow_at(self, point: QPointF) -> Shadow | None:
        if self._score.is_on_band(point) or not (near := self._score.head_near(point)):
            return None
        (line, y, _, _), head = near
        steps = round((y + line.staff.center().y() - point.y()) / (line.scale.space / 2))
        return Shadow(line, head.box.center().x(), steps) if abs(steps) <= FARTHEST_STEP else None

    def _drag_to(self, drag: _Drag, event: QMouseEvent) -> bool:
        moved = event.globalPosition() - drag.start
        if not drag.ids:
            is_editing = self._document.is_editing.value
            least = LEAST_DRAG * drag.space if is_editing else QApplication.startDragDistance()
            is_vertical = abs(moved.y()) > abs(moved.x())
            if not is_vertical or abs(moved.y()) < least:
                if not is_vertical and abs(moved.x()) >= least:
                    self._drag = None  # it selects
                return self._drag is not None
            self._begin(drag)
        if (steps := round(-moved.y() / (drag.space / 2))) != drag.steps:
            with suppress(DoinuError):  # the note stops at the end of the range
                self._move(drag, steps)
        return True

    def _begin(self, drag: _Drag) -> None:
        self._score.forget_press()
        if drag.place not in self._editor.places:
            self._document.select_places(self._editor.template, [drag.place])
        drag.ids, drag.structure = self._editor.ids, self._editor.structure_to_carry()
        self._document.end_gesture()

    def _move(self, drag: _Drag, steps: int) -> None:
        """Each time from the notes as they were, so that dragging back leaves no trace."""
        step, then = self.tr("Change Pitch"), drag.state
        assert then.template
        if steps:
            melody = then.template.melody
            edit = moved_by_steps(melody, drag.ids, steps)
            edit = carried(melody, edit, drag.structure) if drag.structure else edit
            self._editor.apply(step, edit, gesture="pitch")
        else:
            now = self._document.state.value
            undone = replace(
                now, template=then.template, locks=then.locks, decisions=then.decisions
            )
            self._document.change(step, undone, gesture="pitch")
        drag.steps = steps
        self._editor.sound_selection()

    def _release(self) -> bool:
        drag, self._drag = self._drag, None
        if drag and drag.ids:
            self._document.end_gesture()
            self._document.is_editing.set(True)  # only now, as its bar moves the score
        return False


def _onsets_of_heads(melody: Melody, place: int) -> list[Fraction]:
    notation, times = Notation(melody), melody.event_times
    first, stop = bar_start(melody, times[place]), times[place + 1]
    bars = (index for index, edge in enumerate(notation.edges) if first <= edge < stop)
    return [note.onset for bar in bars for note in notation.bar(bar).notes if note.place == place]
