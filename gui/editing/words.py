"""Words typed in place, under the notes. Each letter goes into the melody as it is typed."""

import re
from dataclasses import replace

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit

from ...core.editing.edit import Edit
from ...core.editing.text import with_syllable
from ...core.music.melody import Melody
from ...core.music.note import Note, Syllable
from ..score.selectable import CONTROL, SHIFT, SelectableScore
from ..widgets.controls import styled
from ..workspace import Workspace

# A syllable, and what ends it. Spaces around a hyphen count for nothing, as in "Glo - ri - a".
_SYLLABLE = re.compile(r"([^-_ \t\r\n]*)(?:[ \t\r\n]*([-_])[ \t\r\n]*|([ \t\r\n]+))")
# Inside a syllable these stand in for the characters that would end it.
_ENDERS, _STAND_INS = " -_", "\u00a0\u2011\u02cd"
_SHOWN, _STORED = str.maketrans(_ENDERS, _STAND_INS), str.maketrans(_STAND_INS, _ENDERS)
LEAST_WIDTH = 40  # pixels
BELOW_STAFF, VERSE_HEIGHT = 1.7, 1.9  # staff spaces, to the middle of the letters
Key = Qt.Key


class WordsField(QLineEdit):
    closed = Signal()

    def __init__(self, work: Workspace, score: SelectableScore) -> None:
        super().__init__(score)
        self._document, self._editor, self._score = work.document, work.editor, score
        self._note = self._verse = 0
        self._is_typed = False  # whether this syllable is new, or is only being passed over
        self._is_writing = False
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        styled(self, "words").hide()
        self.textEdited.connect(self._write)
        score.painted.connect(self._place, Qt.ConnectionType.QueuedConnection)
        self._editor.moved.connect(self._follow_undo)
        work.document.is_editing.watch(lambda is_on: None if is_on else self._finish())

    def start(self) -> None:
        """At the selected note, or else at the first."""
        self._document.caret.set(None)
        self._document.is_editing.set(True)
        self._verse = 0
        self._go_to(self._selected_note() or 0)
        self.show()
        self._place()
        self.setFocus()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            if _is_history_key(event):
                return False  # the window's history has each syllable
            if event.key() in (Key.Key_Escape, Key.Key_Space):
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, at, has_choice = event.key(), self.cursorPosition(), self.hasSelectedText()
        if key == Key.Key_Escape:
            self._finish()
        elif key in (Key.Key_Return, Key.Key_Enter):
            is_last = self._note == len(self._editor.melody.notes) - 1
            self._change_verse(1, 0 if is_last else self._note)
        elif key in (Key.Key_Up, Key.Key_Down):
            self._change_verse(1 if key == Key.Key_Down else -1, self._note)
        elif key == Key.Key_Space and event.modifiers() & CONTROL:
            self.insert(" ".translate(_SHOWN))
        elif (
            (key == Key.Key_Space and event.modifiers() & SHIFT)
            or (key == Key.Key_Left and at == 0 and not has_choice)
            or (key == Key.Key_Backspace and not self.text())
        ):
            self._go_to(self._note - 1)
        elif (key == Key.Key_Right and at == len(self.text()) and not has_choice) or (
            key == Key.Key_Space and not self._is_typed
        ):
            self._go_to(self._note + 1)
        elif not _is_history_key(event):
            if event.text() and event.text() in _ENDERS:
                self.end(False)  # or it would replace the syllable that is selected
            super().keyPressEvent(event)
        event.accept()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in (
            Qt.FocusReason.PopupFocusReason,
            Qt.FocusReason.ActiveWindowFocusReason,
        ):
            self._close()

    def _finish(self) -> None:
        if not self.isHidden():
            self._score.setFocus()
            self._close()

    def _close(self) -> None:
        self.hide()
        self._document.end_gesture()
        self.closed.emit()

    def _selected_note(self) -> int | None:
        selection = self._document.selection.value
        return min(selection.notes) if selection and self._editor.places else None

    def _change_verse(self, step: int, note: int) -> None:
        verses = max(len(each.lyrics) for each in self._editor.melody.notes)
        self._verse = min(max(self._verse + step, 0), verses)
        self._go_to(note)

    def _go_to(self, note: int) -> None:
        melody = self._editor.melody
        self._note, self._is_typed = min(max(note, 0), len(melody.notes) - 1), False
        syllable = _sung(melody.notes[self._note], self._verse)
        self.setText(syllable.text.translate(_SHOWN) if syllable else "")
        self.selectAll()
        name = self.tr("Syllable of verse {verse}")
        self.setAccessibleName(name.format(verse=self._verse + 1))
        self._document.end_gesture()
        self._document.select(self._editor.template, frozenset({self._note}))
        self._score.reveal(melody.note_places[self._note])
        self._place()

    def _follow_undo(self) -> None:
        if self.isVisible() and not self._is_writing:
            note = self._selected_note()
            self._finish() if note is None else self._go_to(note)

    def _write(self, text: str) -> None:
        """Typed, pasted or sent by an input method: each ended syllable takes a note."""
        melody, note, reached = self._editor.melody, self._note, 0
        text = text.lstrip(" \t\r\n") or text
        while note < len(melody.notes) and (ended := _SYLLABLE.match(text, reached)):
            melody = _with_ended(melody, note, self._verse, ended[1], ended[2])
            note, reached = note + 1, ended.end()
        rest = text[reached:]
        if note < len(melody.notes) and (rest or not reached):
            old = _sung(melody.notes[note], self._verse) or Syllable("")
            melody = _with(melody, note, self._verse, replace(old, text=rest))
        self._is_writing = True
        self._editor.apply(self.tr("Type Words"), Edit(melody), gesture="words")
        self._is_writing = False
        if reached:
            self._go_to(note)
            if rest and note < len(melody.notes):
                self.end(False)
            elif rest:
                text = self.tr("The notes ran out before “{words}”. Add notes, or another verse.")
                self._editor.refuse(text.format(words=" ".join(rest.split()[:6])))
        self._is_typed = bool(rest) or not reached

    def _place(self) -> None:
        if self.isHidden():
            return
        placed, head = self._score.head_of(self._editor.melody.note_places[self._note])
        line, height = placed.line, self.sizeHint().height()
        width = max(LEAST_WIDTH, self.fontMetrics().horizontalAdvance(self.text()) + 18)
        lowest = max(line.staff.bottom(), *(each.box.bottom() for each in line.heads))
        top = placed.y + lowest + (BELOW_STAFF + VERSE_HEIGHT * self._verse) * line.scale.space
        top -= height / 2
        left = min(max(head.box.center().x() - width / 2, 0), self._score.width() - width)
        self.setGeometry(round(left), min(round(top), self._score.height() - height), width, height)


def _is_history_key(event: QKeyEvent) -> bool:
    return any(map(event.matches, (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)))


def _sung(note: Note, verse: int) -> Syllable | None:
    return note.lyrics[verse] if verse < len(note.lyrics) else None


def _with(melody: Melody, note: int, verse: int, syllable: Syllable) -> Melody:
    stored = replace(syllable, text=syllable.text.translate(_STORED))
    return with_syllable(melody, melody.notes[note].id, verse, stored).melody


def _with_ended(melody: Melody, note: int, verse: int, text: str, sign: str | None) -> Melody:
    """A sign on a note without text draws out the syllable before it."""
    melody = _with(melody, note, verse, Syllable(text, sign == "-", sign == "_"))
    if sign == "_" and not text:
        for earlier in reversed(range(note)):
            if held := _sung(melody.notes[earlier], verse):
                return _with(melody, earlier, verse, replace(held, extender=not held.hyphen))
    return melody
