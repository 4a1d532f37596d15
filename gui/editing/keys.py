"""Gives the template's score the first claim on its editing keys."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QKeyCombination, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

from ...core.music.limits import MOST_NOTES
from ..score.selectable import SelectableScore
from .entry import NoteEntry

_CARET_MOVES: dict[int, int] = {
    Qt.Key.Key_Left: -1,
    Qt.Key.Key_Right: 1,
    Qt.Key.Key_Home: -MOST_NOTES,
    Qt.Key.Key_End: MOST_NOTES,
}


class ScoreKeys(QObject):
    """Where the window has the same shortcut, such as A, Qt would otherwise trigger neither."""

    def __init__(self, score: SelectableScore, entry: NoteEntry) -> None:
        super().__init__(score)
        self._score, self._entry = score, entry
        score.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_press = event.type() == QEvent.Type.KeyPress
        if not (is_press or event.type() == QEvent.Type.ShortcutOverride):
            return False
        assert isinstance(event, QKeyEvent)
        modifiers = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        keys = QKeySequence(QKeyCombination(modifiers, event.keyCombination().key()))
        is_input = self._entry.is_on and not modifiers
        act: Callable[[], object]
        if is_input and event.key() == Qt.Key.Key_Escape:
            act = self._entry.stop
        elif is_input and event.key() in _CARET_MOVES:
            act = partial(self._entry.move_caret, _CARET_MOVES[event.key()])
        else:
            enabled = (action for action in self._score.actions() if action.isEnabled())
            if not (action := next((a for a in enabled if keys in a.shortcuts()), None)):
                return False
            act = action.trigger
        event.accept()
        if is_press:
            act()
        return True
