"""Moves the selection or the whole tune, by an interval or to a key."""

from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QWidget

from ...core.editing.carrying import carried
from ...core.editing.transposing import by_interval, to_key
from ..widgets.choice import Choice
from ..widgets.controls import holding, label, row
from .editor import Editor
from .fields import FormDialog, KeyField


class TransposeDialog(FormDialog):
    def __init__(self, editor: Editor, parent: QWidget) -> None:
        super().__init__(QCoreApplication.translate("TransposeDialog", "Transpose"), parent)
        self._editor = editor
        self._selected = editor.ids
        count = sum(bool(editor.melody.events[place].pitch) for place in editor.places)
        scopes = {False: self.tr("The whole tune"), True: self.tr("The selection")}
        self._scope = Choice(self.tr("Notes"), scopes, lambda _: None)
        # One note is selected by any click, and has quicker keys of its own.
        self._scope.choose(1 < count < len(editor.melody.notes))
        self._scope.setEnabled(count > 0)
        ways = {False: self.tr("By an interval"), True: self.tr("To a key")}
        self._way = Choice(self.tr("How"), ways, self._show_way)
        directions = {1: self.tr("Up"), -1: self.tr("Down")}
        self._direction = Choice(self.tr("Direction"), directions, lambda _: None)
        self._size = Choice(self.tr("Interval"), self._intervals(), lambda _: None)
        self._size.choose((2, 2))
        self._interval = holding(row(self._direction, self._size))
        self._key = KeyField()
        self._key.show_key(editor.melody.key)
        self.add_row(self.tr("Notes"), self._scope)
        self.add_row(self.tr("How"), self._way)
        self.add_row(self.tr("Interval"), self._interval)
        self.add_row(self.tr("Key"), self._key)
        remark = self.tr("The key signature moves with the whole tune, but not with a selection.")
        self.finish(self.tr("Transpose"), label(remark, "quiet", wrap=True))
        self._show_way(False)

    def act(self) -> None:
        melody, ids = self._editor.melody, self._selected if self._scope.value else None
        if self._way.value:
            edit = to_key(melody, ids, self._key.key)
        else:
            semitones, fifths = (self._direction.value * size for size in self._size.value)
            edit = by_interval(melody, ids, semitones, fifths)
        if ids and (structure := self._editor.structure_to_carry()):
            edit = carried(melody, edit, structure)
        self._editor.apply(self.tr("Transpose"), edit)
        self._editor.sound_selection()

    def _intervals(self) -> dict[tuple[int, int], str]:
        """By their semitones and their distance on the line of fifths."""
        return {
            (1, -5): self.tr("Minor second"),
            (2, 2): self.tr("Major second"),
            (3, -3): self.tr("Minor third"),
            (4, 4): self.tr("Major third"),
            (5, -1): self.tr("Perfect fourth"),
            (6, 6): self.tr("Augmented fourth"),
            (7, 1): self.tr("Perfect fifth"),
            (8, -4): self.tr("Minor sixth"),
            (9, 3): self.tr("Major sixth"),
            (10, -2): self.tr("Minor seventh"),
            (11, 5): self.tr("Major seventh"),
            (12, 0): self.tr("Octave"),
        }

    def _show_way(self, is_to_key: bool) -> None:
        self.form.setRowVisible(self._interval, not is_to_key)
        self.form.setRowVisible(self._key, is_to_key)
