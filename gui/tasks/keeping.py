"""What the user holds on to: locked notes, kept and named variations, and a new template."""

from collections.abc import Iterable
from dataclasses import replace

from PySide6.QtCore import QObject

from ...core.analysis.following import followed
from ..document import Document
from ..names import tune_name, tune_title
from ..state import Take, Tune, ids_of


class Keeper(QObject):
    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document

    def lock(self, tune: Tune, notes: Iterable[int]) -> None:
        locked = self._document.state.value.locks_of(tune)
        self._set_locks(self.tr("Lock Notes"), tune, locked | ids_of(tune, notes))

    def unlock(self, tune: Tune, notes: Iterable[int]) -> None:
        locked = self._document.state.value.locks_of(tune)
        self._set_locks(self.tr("Unlock Notes"), tune, locked - ids_of(tune, notes))

    def unlock_all(self, tune: Tune) -> None:
        self._set_locks(self.tr("Unlock All"), tune, frozenset())

    def toggle_kept(self, take: Take) -> None:
        state = self._document.state.value
        if take in state.kept:
            kept = tuple(each for each in state.kept if each is not take)
            changed = replace(state, kept=kept, kept_only=state.kept_only and bool(kept))
            self._document.change(self.tr("Stop Keeping"), changed)
        else:
            self._document.change(self.tr("Keep"), state.keeping(take))

    def name(self, take: Take, name: str) -> None:
        """A variation that is worth a name is kept too."""
        state = self._document.state.value
        named = replace(state.keeping(take), names={**state.names, take: name.strip()})
        self._document.change(self.tr("Rename"), named, gesture=take)

    def make_template(self, take: Take) -> None:
        state = self._document.state.value
        credit = self.tr("{variation}, made from “{title}”").format(
            variation=tune_name(state, take), title=take.template.title
        )
        melody = replace(take.melody, title=tune_title(state, take))
        template = replace(
            take.template,
            melody=melody,
            warnings=(),
            credit=credit,
            last_number=state.last_number,
            lineage=object(),
        )
        promoted = replace(
            state,
            template=template,
            decisions=followed(state.decisions, (state.template or template).melody, melody),
            generation=replace(state.generation, key=None),  # it is in its key already
            locks={**state.locks, template: state.locks_of(take)},
            batch=None,
        )
        self._document.change(self.tr("Make Template"), promoted)

    def _set_locks(self, step: str, tune: Tune, ids: frozenset[int]) -> None:
        state = self._document.state.value
        if ids != state.locks_of(tune):
            self._document.change(step, replace(state, locks={**state.locks, tune: ids}))
