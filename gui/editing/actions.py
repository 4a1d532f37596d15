"""The Notes menu. Its actions also stand in the editing bar.

Most of their keys are plain letters and digits, or mean something else in the rest of the window.
Those count only while the template's score has the keyboard, and the action is enabled.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from ...core.editing import pitches
from ...core.editing.edit import Edit
from ...core.editing.signatures import without_repeats
from ...core.editing.text import with_phrase_end_toggled
from ...core.music.pitch import LETTERS
from ...core.notation.values import value_of
from ..icons import icon
from ..names import duration_name
from ..score.selectable import SelectableScore
from ..take_actions import SWITCH_KEY
from ..widgets.actions import add_action
from ..workspace import Workspace
from .entry import NoteEntry

DURATION_KEYS = {Fraction(2**digit, 32): str(digit) for digit in range(1, 9)}
Condition = Callable[[], bool]


class EditActions(QObject):
    def __init__(
        self, work: Workspace, entry: NoteEntry, score: SelectableScore, menu: QMenu
    ) -> None:
        super().__init__(menu)
        self._document = work.document
        self._editor, self._entry, self._score, self._menu = work.editor, entry, score, menu
        self._conditions: dict[QAction, Condition] = {}
        self._has_selection = False
        self.of_score: list[QAction] = []

    def fill(self, type_words: Callable[[], object], midi: QMenu) -> None:
        menu, document = self._menu, self._document
        self._add_modes(menu)
        menu.addMenu(midi)
        menu.addSeparator()
        self._add_letters(menu)
        self._add_durations(menu.addMenu(self.tr("&Duration")))
        self._add_pitches(menu.addMenu(self.tr("&Pitch")))
        menu.addSeparator()
        self._add_making_room(menu)
        menu.addSeparator()
        self._add_the_rest(menu, type_words)
        for action in (self.mode, self.input, self.carry, self.dot, self.phrase_end):
            action.setCheckable(True)
        for watched in (
            *(document.selection, document.selected_rests, document.caret, document.is_editing),
            *(self._entry.duration, self._entry.accidental, self._editor.carries),
            document.compared,
        ):
            watched.watch(lambda _: self._follow())
        document.state.watch_part(lambda state: state.template, lambda _: self._follow())

    def _add_modes(self, menu: QMenu) -> None:
        editing = self._document.is_editing
        self.mode = self._anywhere(
            menu, self.tr("&Edit the Template"), lambda: editing.set(not editing.value), "F4"
        )
        self.mode.setIcon(icon("edit"))
        self.mode.setIconText(self.tr("Edit"))
        self.mode.setIconVisibleInMenu(False)
        self.input = self._anywhere(menu, self.tr("&Note Input"), self._entry.toggle, "N")

    def _add_letters(self, menu: QMenu) -> None:
        enter, insert = menu.addMenu(self.tr("En&ter")), menu.addMenu(self.tr("&Insert"))
        for letter in LETTERS:
            act = partial(self._entry.enter_letter, letter)
            when = self._may_take_switch_key if letter == SWITCH_KEY else None
            self._add(enter, self.tr("Enter {note}").format(note=letter), act, letter, when=when)
            text = self.tr("Insert {note}").format(note=letter)
            self._add(insert, text, partial(act, insert=True), f"Shift+{letter}")
        self.rest = self._add(enter, self.tr("Rest"), self._entry.rest, "0")
        self.insert = self._add(insert, self.tr("Insert a Note"), self._entry.insert, "Ins")

    def _add_durations(self, menu: QMenu) -> None:
        entry = self._entry
        self.durations = {
            duration: self._add(
                menu,
                duration_name(duration),
                partial(entry.set_duration, duration),
                digit,
                when=lambda: self._has_place() or self._document.is_editing.value,
            )
            for duration, digit in DURATION_KEYS.items()
        }
        for action in self.durations.values():
            action.setCheckable(True)
        menu.addSeparator()
        self.dot = self._add(menu, self.tr("&Dot"), entry.dot, ".")
        self.tie = self._add(menu, self.tr("&Tie"), entry.tie, "T")
        self.triplet = self._add(menu, self.tr("T&riplet"), entry.triplet, "Ctrl+3")

    def _add_pitches(self, menu: QMenu) -> None:
        def add(text: str, change: Callable[..., Edit], keys: str, *values: int) -> QAction:
            def act() -> None:
                ids, step = self._editor.ids, self.tr("Change Pitch")
                self._editor.attempt(step, lambda m: change(m, ids, *values), sounds=True)

            return self._add(menu, text, act, keys, when=self._has_notes)

        add(self.tr("Up a Semitone"), pitches.moved_by_semitones, "Up", 1)
        add(self.tr("Down a Semitone"), pitches.moved_by_semitones, "Down", -1)
        add(self.tr("Up a Step"), pitches.moved_by_steps, "Alt+Shift+Up", 1)
        add(self.tr("Down a Step"), pitches.moved_by_steps, "Alt+Shift+Down", -1)
        for octave in (
            add(self.tr("Up an Octave"), pitches.moved_by_semitones, "Ctrl+Up", 12),
            add(self.tr("Down an Octave"), pitches.moved_by_semitones, "Ctrl+Down", -12),
        ):  # otherwise those keys choose among the scores
            self._conditions[octave] = lambda: self._has_notes() and self._document.is_editing.value
        menu.addSeparator()
        signs = {
            -1: (self.tr("&Flat"), "-"),
            0: (self.tr("&Natural"), "="),
            1: (self.tr("&Sharp"), "+"),
        }
        self.accidentals = {
            alter: self._add(
                menu,
                text,
                partial(self._entry.set_accidental, alter),
                keys,
                when=lambda: self._has_notes() or self._entry.is_on,
            )
            for alter, (text, keys) in signs.items()
        }
        for action in self.accidentals.values():
            action.setCheckable(True)
        add(self.tr("&Respell"), pitches.respelled, "J")

    def _add_making_room(self, menu: QMenu) -> None:
        entry, selected = self._entry, lambda: self._has_selection
        self._add(menu, self.tr("De&lete"), entry.delete, "Del", when=selected)
        self._add(menu, self.tr("Delete Bac&kward"), entry.delete_backward, "Backspace")
        self.remove = self._add(
            menu, self.tr("Delete and Close the &Gap"), entry.remove, "Ctrl+Del", when=selected
        )
        self._add(menu, self.tr("In&sert a Bar"), partial(entry.add_bar, at_end=False), "Alt+Ins")
        self.add_bar = self._anywhere(
            menu,
            self.tr("Add a &Bar at the End"),
            partial(entry.add_bar, at_end=True),
            "Alt+Shift+B",
        )

    def _add_the_rest(self, menu: QMenu, type_words: Callable[[], object]) -> None:
        editor = self._editor
        self.phrase_end = self._add(
            menu, self.tr("P&hrase End"), self._end_phrase, ",", when=lambda: self._has_selection
        )
        self.words = self._add(
            menu, self.tr("Type &Words"), type_words, "L", when=lambda: bool(editor.melody.notes)
        )
        self._add(
            menu,
            self.tr("Write &Out the Repeats"),
            lambda: editor.attempt(
                self.tr("Write Out the Repeats"), without_repeats, carries=False
            ),
            when=lambda: bool(editor.melody.form.legs),
        )
        self.carry = self._anywhere(
            menu,
            self.tr("&Carry Edits to the Pattern's Other Occurrences"),
            lambda: editor.carries.set(not editor.carries.value),
        )
        menu.addSeparator()
        self.transpose = self._anywhere(
            menu, self.tr("T&ranspose…"), editor.ask_to_transpose, "Ctrl+Shift+T"
        )
        self.properties = self._anywhere(
            menu, self.tr("Title, Ke&y and Metre…"), editor.ask_properties, "Alt+Return"
        )

    def _anywhere(self, menu: QMenu, text: str, act: Callable[[], object], *keys: str) -> QAction:
        def act_on_score() -> None:
            self._score.setFocus()
            act()
            self._follow()  # a checkable action ticks itself, whatever came of it

        made = add_action(menu, text, act_on_score, *keys)
        self._conditions[made] = lambda: True
        if keys:
            shown = made.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            made.setToolTip(f"{made.iconText()} ({shown})")
        return made

    def _add(
        self,
        menu: QMenu,
        text: str,
        act: Callable[[], object],
        *keys: str,
        when: Condition | None = None,
    ) -> QAction:
        made = self._anywhere(menu, text, act, *keys)
        made.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.of_score.append(made)
        self._conditions[made] = when or self._has_place
        return made

    def _has_place(self) -> bool:
        return self._has_selection or self._entry.is_on

    def _may_take_switch_key(self) -> bool:
        """While a variation is compared, a click on the template only says where to listen."""
        is_listening = self._document.compared.value and not self._document.is_editing.value
        return self._has_place() and not is_listening

    def _has_notes(self) -> bool:
        selection = self._document.selection.value
        return selection is not None and selection.tune is self._editor.template

    def _end_phrase(self) -> None:
        toggle = partial(with_phrase_end_toggled, ids=self._editor.ids)
        self._editor.attempt(self.tr("Phrase End"), toggle, carries=False)

    def _follow(self) -> None:
        entry, places = self._entry, self._editor.places
        self._has_selection = bool(places)
        has_template = self._document.state.value.template is not None
        for action, condition in self._conditions.items():
            action.setEnabled(has_template and condition())
        self.mode.setChecked(self._document.is_editing.value)
        self.input.setChecked(entry.is_on)
        self.carry.setChecked(self._editor.carries.value)
        shows_selection = places and not entry.is_on
        duration = entry.selected_duration() if shows_selection else entry.duration.value
        value = value_of(duration) if duration else None
        for base, action in self.durations.items():
            action.setChecked(value is not None and value.base == base)
        self.dot.setChecked(bool(value and value.dots))
        for alter, action in self.accidentals.items():
            action.setChecked(alter == entry.accidental.value)
        self.phrase_end.setChecked(
            bool(places) and self._editor.melody.events[places[-1]].ends_phrase
        )
