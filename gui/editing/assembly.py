"""Puts the parts of editing onto the template's card and into the menus."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from ...core.editing.places import place_at
from ..panels.template import TemplatePanel
from ..score.typesetting import helper
from ..widgets.controls import column
from ..workspace import Workspace
from .actions import EditActions
from .clipboard import Clipboard
from .entry import NoteEntry
from .keys import ScoreKeys
from .midi_menu import MidiMenu
from .pointer import ScorePointer
from .words import WordsField


class Editing(QObject):
    def __init__(self, work: Workspace, card: TemplatePanel, menu: QMenu) -> None:
        super().__init__(card)
        self._document = document = work.document
        self._editor, self._card, self._score = work.editor, card, card.score
        entry = NoteEntry(document, work.editor)
        self._words = WordsField(work, card.score)
        self._midi = MidiMenu(work, entry, menu)
        self._actions = EditActions(work, entry, card.score, menu)
        self._actions.fill(self._type_words, self._midi)
        self.clipboard = Clipboard(work, entry)
        self._has_bar = False
        ScoreKeys(card.score, entry, self._actions.of_score)
        ScorePointer(work, card.score, entry)
        card.area.setFocusProxy(card.score)
        card.edit_button.setDefaultAction(self._actions.mode)
        self._words.closed.connect(self._show_hint)
        work.editor.moved.connect(self._show_place)
        document.is_editing.watch(self._show_mode)
        document.caret.watch(lambda _: self._show_marks())
        document.caret.watch_part(lambda caret: caret is not None, self._show_input)
        document.state.watch_part(lambda state: state.template, lambda _: self._show_marks())

    def _type_words(self) -> None:
        self._words.start()
        self._show_hint()

    def _show_mode(self, is_editing: bool) -> None:
        if is_editing:
            helper.start()
        if is_editing and not self._has_bar:
            from .bar import EditingBar

            self._card.tools.setLayout(column(EditingBar(self._actions, self._midi)))
            self._has_bar = True
        self._card.tools.setVisible(is_editing)
        self._show_marks()
        self._show_hint()

    def _show_input(self, is_on: bool) -> None:
        if is_on:
            self._score.setFocus()
        self._show_hint()

    def _show_marks(self) -> None:
        time, is_editing = self._document.caret.value, self._document.is_editing.value
        caret = None if time is None else place_at(self._editor.melody, time)
        self._score.mark(caret=caret, shows_phrase_ends=is_editing)

    def _show_place(self) -> None:
        self._show_marks()
        self._score.follow_selection()
        places, caret = self._editor.places, self._score.marks.caret
        if caret is not None:
            self._score.reveal(min(caret, len(self._editor.melody.events) - 1))
        elif places and not self._score.is_in_sight(places[0], places[-1]):
            self._score.reveal(places[0])
        if places and self._score.hasFocus():
            self._score.describe(places[0])

    def _show_hint(self) -> None:
        if not self._words.isHidden():
            hint = self.tr(
                "Space goes to the next note, - divides a word, _ holds a syllable, "
                "Enter starts the next verse. Esc ends."
            )
        elif self._document.caret.value is not None:
            hint = self.tr(
                "Choose a duration (3 to 7), then type A to G, click the staff or play a key. "
                "0 is a rest. Esc ends."
            )
        else:
            hint = self.tr(
                "Select a note, then drag it or press Up or Down. "
                "Digits set its duration, and N starts note input."
            )
        self._editor.hint.set(hint if self._document.is_editing.value else "")
