"""The one document of a window. Panels read it and change it, and never talk to each other.

`state` is the user's work, and changes only through undoable steps. The other values are what
follows from it or passes quickly, such as the pattern under the pointer.
"""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import fields, replace
from fractions import Fraction
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtGui import QUndoCommand, QUndoStack

from ..core.analysis.structure import Pattern
from .state import Findings, Selection, State, Take, Tune
from .watched import Watched

Fields = dict[str, Any]


class Document:
    def __init__(self, parent: QObject | None = None) -> None:
        self.history = QUndoStack(parent)
        self.state = Watched(State())
        self.findings = Watched[Findings | None](None)
        # The template or variation that Play and Save act on.
        self.current = Watched[Tune | None](None)
        self.selection = Watched[Selection | None](None)
        # Places in the template's events. Locks and patterns know only notes, so these are apart.
        self.selected_rests = Watched[frozenset[int]](frozenset())
        self.is_editing = Watched(False)  # the template's notes
        self.caret = Watched[Fraction | None](None)  # the time of the next note, in note input
        self.compared = Watched[Take | None](None)  # with the template
        self.renaming = Watched[Take | None](None)  # until its card has taken the keyboard
        self.highlight = Watched[Pattern | None](None)
        self.cursor = Watched[tuple[Tune, int] | None](None)
        self.saved = Watched[frozenset[Tune]](frozenset())
        # Sentences for the user: why Generate made nothing, and why anything else failed.
        self.conflict = Watched("")
        self.problem = Watched("")
        self._gestures_ended = 0
        self.state.watch_part(lambda state: state.template, self._drop_rests)
        self.state.watch_part(lambda state: (state.template, state.listed), self._drop_unlisted)

    @property
    def chosen_take(self) -> Take | None:
        """The current variation, or else the one that is being compared with the template."""
        current = self.current.value
        return current if isinstance(current, Take) else self.compared.value

    def change(self, text: str, state: State, *, gesture: Hashable | None = None) -> None:
        """Go to `state` as an undoable step. Successive changes of one gesture make one step."""
        if after := self._differences(state):
            before = {name: getattr(self.state.value, name) for name in after}
            key = None if gesture is None else (gesture, self._gestures_ended)
            self.history.push(_Step(text, self.state, before, after, key))

    def steer(self, text: str, *, gesture: Hashable | None = None, **settings: Any) -> None:
        """Change fields of the generation settings, as an undoable step."""
        state = self.state.value
        changed = replace(state, generation=replace(state.generation, **settings))
        self.change(text, changed, gesture=gesture)

    def select(
        self, tune: Tune, notes: frozenset[int], rests: frozenset[int] = frozenset()
    ) -> None:
        self.current.set(tune)
        self.selected_rests.set(rests)
        self.selection.set(Selection(tune, notes) if notes else None)

    def select_places(self, tune: Tune, places: Iterable[int]) -> None:
        """Among the tune's events. Only the template's rests can be selected."""
        chosen, sung = frozenset(places), tune.melody.note_places
        notes = frozenset(index for index, place in enumerate(sung) if place in chosen)
        self.select(tune, notes, frozenset() if isinstance(tune, Take) else chosen.difference(sung))

    def selected_places(self, tune: Tune) -> list[int]:
        selection, sung = self.selection.value, tune.melody.note_places
        notes = selection.notes if selection and selection.tune is tune else ()
        rests = self.selected_rests.value if tune is self.state.value.template else frozenset()
        return sorted(rests.union(sung[index] for index in notes))

    def select_nothing(self) -> None:
        self.selected_rests.set(frozenset())
        self.selection.set(None)

    def toggle_compared(self, take: Take) -> None:
        self.current.set(take)
        self.compared.set(None if self.compared.value is take else take)

    def end_gesture(self) -> None:
        self._gestures_ended += 1

    def amend(self, state: State) -> None:
        """Add late results to the step that asked for them, whatever the user has done since."""
        for name, value in self._differences(state).items():
            next(step for step in self._steps_done() if name in step.after).after[name] = value
        self.state.set(state)

    def step_current(self, steps: int) -> None:
        """Move down or up the template and its variations, stopping at the ends."""
        tunes = [self.state.value.template, *self.state.value.listed]
        place = tunes.index(self.current.value) + steps
        self.current.set(tunes[min(max(place, 0), len(tunes) - 1)])

    def _differences(self, state: State) -> Fields:
        values = {field.name: getattr(state, field.name) for field in fields(state)}
        now = self.state.value
        return {name: value for name, value in values.items() if value != getattr(now, name)}

    def _steps_done(self) -> Iterator["_Step"]:
        """Latest first."""
        for index in reversed(range(self.history.index())):
            step = self.history.command(index)
            assert isinstance(step, _Step)
            yield step

    def _drop_rests(self, _: object) -> None:
        self.selected_rests.set(frozenset())

    def _drop_unlisted(self, _: object) -> None:
        state = self.state.value
        if self.selection.value and self.selection.value.tune not in (
            state.template,
            *state.listed,
        ):
            self.selection.set(None)
        if self.compared.value not in state.listed:
            self.compared.set(None)
        if self.current.value not in state.listed:
            self.current.set(state.template)


class _Step(QUndoCommand):
    """Holds only the fields that it changes, so that a step before it can still be amended."""

    def __init__(
        self, text: str, state: Watched[State], before: Fields, after: Fields, gesture: object
    ) -> None:
        super().__init__(text)
        self._state = state
        self.before = before
        self.after = after
        self._gesture = gesture

    def redo(self) -> None:
        self._state.set(replace(self._state.value, **self.after))

    def undo(self) -> None:
        self._state.set(replace(self._state.value, **self.before))

    def id(self) -> int:
        return -1 if self._gesture is None else 0

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Step) or other._gesture != self._gesture:
            return False
        self.before = other.before | self.before
        self.after |= other.after
        self.setObsolete(self.after == self.before)
        return True
