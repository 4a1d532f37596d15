"""The pattern that the user has chosen, and the undoable steps that change the structure."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from ...core.analysis.analyse import analyse
from ...core.analysis.decisions import Decisions
from ...core.analysis.revising import Revision
from ...core.analysis.structure import Pattern
from ...core.messages import DoinuError
from ...core.music.melody import Span
from ..document import Document
from ..sentences import say
from ..state import Findings
from ..watched import Watched


class Chosen(NamedTuple):
    pattern: Pattern  # with all its occurrences
    turn: int = 0  # which of them

    @property
    def span(self) -> Span:
        return self.pattern.occurrences[self.turn]


class Reviser(QObject):
    sought = Signal()  # the chosen occurrence is to be brought into sight

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self.patterns: dict[str, Pattern] = {}
        self._successor = ""  # the label that the chosen pattern is about to get
        self.chosen = Watched[Chosen | None](None)
        document.state.watch_part(lambda state: state.lineage, lambda _: self.chosen.set(None))
        document.findings.watch(self._follow)

    @property
    def revision(self) -> Revision:
        state = self._document.state.value
        assert state.template
        melody = state.template.melody
        return Revision(melody, analyse(melody, state.analysis, state.decisions), state.decisions)

    @property
    def selected_passages(self) -> list[Span]:
        """The unbroken runs of the template's selected notes."""
        selection = self._document.selection.value
        if not selection or selection.tune is not self._document.state.value.template:
            return []
        notes = selection.notes
        starts = sorted(note for note in notes if note - 1 not in notes)
        stops = sorted(note + 1 for note in notes if note + 1 not in notes)
        return list(zip(starts, stops, strict=True))

    def choose(self, label: str, span: Span | None = None) -> None:
        """Without a span, a pattern that is chosen already keeps its occurrence."""
        pattern, chosen = self.patterns.get(label), self.chosen.value
        if pattern and span in pattern.occurrences:
            self.chosen.set(Chosen(pattern, pattern.occurrences.index(span)))
        elif not chosen or chosen.pattern != pattern:
            self.chosen.set(Chosen(pattern) if pattern else None)

    def apply(self, step: str, decisions: Decisions, *, gesture: Hashable | None = None) -> None:
        """A pattern that this pins, or pins anew, becomes the chosen one."""
        state = self._document.state.value
        new = [pin.label for pin in decisions.pins if pin not in state.decisions.pins]
        chosen = self.chosen.value
        self._successor = "" if not new or (chosen and chosen.pattern.label in new) else new[0]
        self._document.problem.set("")
        self._document.change(step, replace(state, decisions=decisions), gesture=gesture)

    def revise(self, step: str, change: Callable[..., Decisions], *values: object) -> None:
        """`change` is a method of `Revision` that takes the chosen pattern's label first."""
        revision, chosen = self.revision, self.chosen.value
        if chosen and chosen.pattern.label in revision.patterns:
            try:
                self.apply(step, change(revision, chosen.pattern.label, *values))
            except DoinuError as error:
                self._document.problem.set(say(error.message))

    def _follow(self, findings: Findings | None) -> None:
        """Discovered labels shift, so the choice follows the notes where the label has moved."""
        self.patterns = findings.structure.by_label() if findings else {}
        successor, self._successor = self.patterns.get(self._successor), ""
        chosen = self.chosen.value
        if successor or not chosen:
            self.chosen.set(Chosen(successor) if successor else None)
            return
        was, (start, stop) = chosen.pattern, chosen.span
        now = self.patterns.get(was.label)
        if not (now and (now.pinned or any(a < stop and start < b for a, b in now.occurrences))):
            alike = (p for p in self.patterns.values() if p.occurrences == was.occurrences)
            now = next((p for p in alike if p.viewpoint == was.viewpoint), None)
        self.chosen.set(Chosen(now, min(chosen.turn, len(now.occurrences) - 1)) if now else None)
