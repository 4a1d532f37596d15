"""Asks for a pattern's name, and for the passages and the relation of a new one."""

from collections.abc import Sequence

from PySide6.QtCore import QCoreApplication, QPoint
from PySide6.QtWidgets import QLineEdit, QSpinBox, QWidget

from ...core.analysis.revising import LONGEST_LABEL
from ...core.analysis.structure import SHORTEST_PATTERN
from ...core.music.melody import Span
from ..document import Document
from ..editing.fields import FormDialog
from ..score.kinds import RELATIONS, relation_title
from ..widgets.choice import Choice
from ..widgets.controls import label, spin_box
from .reviser import Reviser

CORNER = QPoint(16, -48)
MOST_ROWS = 6  # later passages start where they were selected


class RenameDialog(FormDialog):
    def __init__(self, reviser: Reviser, old: str, parent: QWidget) -> None:
        super().__init__(QCoreApplication.translate("RenameDialog", "Rename Pattern"), parent)
        self._reviser, self._old = reviser, old
        self._name = QLineEdit(old, maxLength=LONGEST_LABEL)
        self._name.setAccessibleName(self.tr("Name"))
        self._name.selectAll()
        self.add_row(self.tr("Name"), self._name)
        self.finish(self.tr("Rename"), label(self.tr("A renamed pattern is pinned."), "quiet"))

    def act(self) -> None:
        renamed = self._reviser.revision.renamed(self._old, self._name.text())
        self._reviser.apply(self.windowTitle(), renamed)


class RelateDialog(FormDialog):
    """It offers passages of one length. The selection follows, to show them on the score."""

    def __init__(self, document: Document, reviser: Reviser, parent: QWidget) -> None:
        super().__init__(QCoreApplication.translate("RelateDialog", "Relate Passages"), parent)
        selection = document.selection.value
        assert selection
        self._document, self._reviser, self._template = document, reviser, selection.tune
        size, selected = len(selection.tune.melody.notes), reviser.selected_passages
        self._offered, length = _offer(selected)
        titles = {name: relation_title(name) for name in RELATIONS}
        self._relation = Choice(self.tr("Relation"), titles, lambda _: None)
        self.add_row(self.tr("Relation"), self._relation)
        self._length = self._number(self.tr("Notes in each"), SHORTEST_PATTERN, size, length)
        self._starts = [
            self._number(
                self.tr("Passage {number} from note").format(number=number), 1, size, at + 1
            )
            for number, at in enumerate(self._offered[:MOST_ROWS], 1)
        ]
        self.finish(self.tr("Relate"), label(self._remark(selected), "quiet", wrap=True))
        for box in (self._length, *self._starts):
            box.valueChanged.connect(self._show_passages)
        self.rejected.connect(lambda: document.select(*selection))
        self._show_passages()
        self.adjustSize()  # and into the corner, where it hides the least of the score
        self.move(parent.geometry().bottomLeft() - self.rect().bottomLeft() + CORNER)

    @property
    def _spans(self) -> list[Span]:
        starts = (*(box.value() - 1 for box in self._starts), *self._offered[MOST_ROWS:])
        return [(start, start + self._length.value()) for start in sorted(starts)]

    def act(self) -> None:
        declared = self._reviser.revision.declared(self._spans, self._relation.value)
        self._reviser.apply(self.windowTitle(), declared)
        self._document.select_nothing()

    def _number(self, name: str, least: int, most: int, value: int) -> QSpinBox:
        box = spin_box(name, least, most, lambda _: None)
        box.setValue(value)
        self.add_row(name, box)
        return box

    def _show_passages(self) -> None:
        size = len(self._template.melody.notes)
        notes = (note for start, stop in self._spans for note in range(start, min(stop, size)))
        self._document.select(self._template, frozenset(notes))

    def _remark(self, selected: Sequence[Span]) -> str:
        lengths = [stop - start for start, stop in selected]
        if len(selected) == 1:
            return self.tr(
                "The selection is one stretch, so its two halves are offered. For passages that "
                "lie apart, change where they start, or select the second with Ctrl and a drag."
            )
        if len(set(lengths)) == 1:
            return self.tr("Variations will keep this relation, even if the template does not.")
        return self.tr(
            "Related passages need the same number of notes, and those selected have from {least} "
            "to {most}. Passages of {length} are offered, and shown on the score."
        ).format(least=min(lengths), most=max(lengths), length=self._length.value())


def _offer(selected: Sequence[Span]) -> tuple[list[int], int]:
    """Starts and a length. Passages that touch are selected as one, and are parted again."""
    shortest = min(stop - start for start, stop in selected)
    length = max(SHORTEST_PATTERN, shortest // 2 if len(selected) == 1 else shortest)
    if len(selected) == 1:
        return [selected[0][0], selected[0][0] + length], length
    if any((stop - start) % length for start, stop in selected):
        return [start for start, _ in selected], length
    return [at for start, stop in selected for at in range(start, stop, length)], length
