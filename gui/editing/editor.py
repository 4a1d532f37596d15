"""Makes edits of the template undoable steps, and keeps the selection and the caret with them."""

from collections.abc import Callable, Hashable
from fractions import Fraction
from itertools import count
from typing import NamedTuple
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from ...core.analysis.analyse import analyse
from ...core.analysis.structure import Structure
from ...core.editing.carrying import carried
from ...core.editing.edit import Edit, Ids
from ...core.editing.places import places_of
from ...core.messages import DoinuError, Message
from ...core.music.melody import Melody
from ..sentences import say
from ..state import Take, Template, Tune
from ..watched import Watched
from ..workspace import Workspace


class _Focus(NamedTuple):
    ids: Ids
    caret: Fraction | None
    moment: int  # tells undoing from redoing


class Editor(QObject):
    moved = Signal()  # the selection or the caret, by an edit or by undoing one

    def __init__(self, work: Workspace, window: QWidget) -> None:
        super().__init__(window)
        self._work, self._window = work, window
        self._document = document = work.document
        self.carries = Watched(False)  # each edit to the other occurrences of its patterns
        self.hint = Watched("")
        self._shown: Template | None = None
        self._refusal = ""
        self._moments = count(1)
        self._on_arrival = WeakKeyDictionary[Template, _Focus]()
        self._on_leaving = WeakKeyDictionary[Template, _Focus]()
        document.state.watch_part(lambda state: state.template, self._follow)
        document.current.watch(self._leave_for_variation)
        document.is_editing.watch(lambda is_on: None if is_on else document.caret.set(None))

    @property
    def template(self) -> Template:
        template = self._document.state.value.template
        assert template
        return template

    @property
    def melody(self) -> Melody:
        return self.template.melody

    @property
    def places(self) -> list[int]:
        """Of the template's selected notes and rests."""
        template = self._document.state.value.template
        return self._document.selected_places(template) if template else []

    @property
    def ids(self) -> Ids:
        events = self.melody.events
        return tuple(events[place].id for place in self.places)

    @property
    def time(self) -> Fraction | None:
        """Of the caret, or else of the selection's start."""
        caret, places = self._document.caret.value, self.places
        return self.melody.event_times[places[0]] if caret is None and places else caret

    def apply(
        self,
        step: str,
        edit: Edit,
        *,
        gesture: Hashable | None = None,
        caret: Fraction | None = None,
        confirms: bool = False,
    ) -> None:
        """An edit without a focus leaves the selection as it is, and likewise for the caret.

        With `confirms`, the user has seen the key, the metre and the upbeat, and accepted them.
        """
        document, old = self._document, self.template
        self.refuse("")
        before = _Focus(self.ids, document.caret.value, 0)
        if caret is None and before.caret is not None:
            caret = before.caret + edit.melody.start - old.melody.start
        after = _Focus(edit.focus or before.ids, caret, next(self._moments))
        warnings = tuple(w for w in old.warnings if _holds(w, old.melody, edit.melody, confirms))
        if (edit.melody, warnings) == (old.melody, old.warnings):
            self._restore(after)
            return
        state = document.state.value.edited(edit.melody, warnings)
        assert state.template
        self._on_leaving[old], self._on_arrival[state.template] = before, after
        document.change(step, state, gesture=gesture)

    def attempt(
        self,
        step: str,
        make: Callable[[Melody], Edit],
        *,
        sounds: bool = False,
        carries: bool = True,
        caret: Callable[[Edit], Fraction] | None = None,
    ) -> bool:
        """Edit the notes, or say why that can't be done."""
        self._document.is_editing.set(True)
        try:
            edit = make(self.melody)
            if carries and (structure := self.structure_to_carry()):
                edit = carried(self.melody, edit, structure)
        except DoinuError as error:
            self.refuse(say(error.message))
            return False
        self.apply(step, edit, caret=caret(edit) if caret else None)
        if sounds:
            self.sound_selection()
        return True

    def structure_to_carry(self) -> Structure | None:
        if not self.carries.value:
            return None
        state, findings = self._document.state.value, self._document.findings.value
        if findings and findings.fit(state):
            return findings.structure
        return analyse(self.melody, state.analysis, state.decisions)

    def refuse(self, sentence: str) -> None:
        """The next edit takes the sentence away again, but no other problem."""
        if sentence or self._document.problem.value == self._refusal:
            self._document.problem.set(sentence)
        self._refusal = sentence

    def sound_selection(self) -> None:
        events = self.melody.events
        if pitch := next(filter(None, (events[place].pitch for place in self.places)), None):
            self._work.playback.sound(pitch)

    def ask_properties(self) -> None:
        from .properties_dialog import PropertiesDialog

        PropertiesDialog(self, self._window).open()

    def ask_to_transpose(self) -> None:
        from .transpose_dialog import TransposeDialog

        TransposeDialog(self, self._window).open()

    def ask_for_new(self) -> None:
        from .properties_dialog import NewDialog

        def adopt(melody: Melody) -> None:
            self._work.opener.adopt(self.tr("New Melody"), Template(melody))

        NewDialog(adopt, self._window).open()

    def _follow(self, template: Template | None) -> None:
        old, self._shown = self._shown, template
        if template and old and template.lineage is old.lineage:
            arrival, last = self._on_arrival.get(template), self._on_arrival.get(old)
            is_undoing = last and (arrival is None or arrival.moment < last.moment)
            if focus := self._on_leaving.get(template) if is_undoing else arrival:
                self._restore(focus)
            else:
                self._restore(_Focus((), None, 0))
            return
        # A score without notes is of use only for entering some.
        self._document.is_editing.set(False)
        if template and not template.melody.notes:
            self._document.is_editing.set(True)
            self._document.caret.set(template.melody.start)
            self.moved.emit()

    def _restore(self, focus: _Focus) -> None:
        """Undoing never starts or ends note input."""
        document, melody = self._document, self.melody
        places = places_of(melody, focus.ids)
        document.select_places(self.template, places)
        if document.caret.value is not None:
            at_selection = melody.event_times[places[0]] if places else document.caret.value
            caret = at_selection if focus.caret is None else focus.caret
            document.caret.set(min(max(caret, melody.start), melody.end))
        self.moved.emit()

    def _leave_for_variation(self, tune: Tune | None) -> None:
        """Or A, pressed to switch between the two, would write over a note of the template."""
        if isinstance(tune, Take):
            self._document.caret.set(None)
            if self.places:
                self._document.select_nothing()


def _holds(warning: Message, before: Melody, after: Melody, is_confirmed: bool) -> bool:
    """Whether what was said on reading the file is still so."""
    same_bars = (before.start, before.meters) == (after.start, after.meters)
    match warning.code:
        case "key-guessed" | "mode-guessed":
            return before.keys[0] == after.keys[0]
        case "meter-guessed" | "meter-free":
            return before.meters[0] == after.meters[0]
        case "signature-replaced" | "signature-doubted":
            return (before.keys, before.meters) == (after.keys, after.meters)
        case "upbeat-guessed" | "barlines-doubted":
            return same_bars and not is_confirmed
        case "uneven-bars":
            return [c.value for c in before.meters] == [c.value for c in after.meters]
    return True
