"""Triggers the editing actions by their keys, only while the template's score has the keyboard.

Qt's own shortcuts can't do that. Where the window has the same one, such as A, it triggers neither.
"""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QKeyCombination, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QMenuBar, QWidget

from ...core.music.limits import MOST_NOTES
from .entry import NoteEntry

Modifier = Qt.KeyboardModifier
_CARET_MOVES: dict[int, int] = {
    Qt.Key.Key_Left: -1,
    Qt.Key.Key_Right: 1,
    Qt.Key.Key_Home: -MOST_NOTES,
    Qt.Key.Key_End: MOST_NOTES,
}


class ScoreKeys(QObject):
    def __init__(self, score: QWidget, entry: NoteEntry, actions: Sequence[QAction]) -> None:
        super().__init__(score)
        self._score, self._entry, self._actions = score, entry, actions
        score.installEventFilter(self)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        self._application = application
        application.focusChanged.connect(self._guard_menus)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_press = event.type() == QEvent.Type.KeyPress and watched is self._score
        if not (is_press or event.type() == QEvent.Type.ShortcutOverride):
            return False
        assert isinstance(event, QKeyEvent)
        if (act := self._act_for(event)) is None:
            return False
        event.accept()
        if is_press:
            act()
        return True

    def _act_for(self, event: QKeyEvent) -> Callable[[], object] | None:
        modifiers = event.modifiers() & ~(Modifier.KeypadModifier | Modifier.GroupSwitchModifier)
        if Qt.Key.Key_Space < event.key() < Qt.Key.Key_A:
            modifiers &= ~Modifier.ShiftModifier  # which many keyboards need for a sign or a digit
        if self._entry.is_on and not modifiers:
            if event.key() == Qt.Key.Key_Escape:
                return self._entry.stop
            if event.key() in _CARET_MOVES:
                return partial(self._entry.move_caret, _CARET_MOVES[event.key()])
        keys = QKeySequence(QKeyCombination(modifiers, event.keyCombination().key()))
        found = (each for each in self._actions if each.isEnabled() and keys in each.shortcuts())
        return next((action.trigger for action in found), None)

    def _guard_menus(self, _: QWidget | None, focused: QWidget | None) -> None:
        """To Qt the actions belong to the menu bar, so a letter typed in a menu would be a note."""
        if isinstance(focused, QMenuBar):
            self._application.installEventFilter(self)
        else:
            self._application.removeEventFilter(self)
