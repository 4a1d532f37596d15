"""Actions on selected notes, for the Edit menu, the context menus and the selection bar."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from ..core.analysis.structure import Pattern
from .state import Selection, Tune, notes_in
from .widgets.actions import action, add_action
from .workspace import Workspace


class NoteActions(QObject):
    def __init__(self, work: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self._work = work
        document, keeper = work.document, work.keeper
        self.clipboard: list[QAction] = []  # cut, copy and paste
        self.select_all = action(self, self.tr("Select &All"), self._select_all, "Ctrl+A")
        self.clear = action(
            self,
            self.tr("Select &None"),
            document.select_nothing,
            QKeySequence.StandardKey.Cancel,
            icon_name="close",
        )
        on = self._on_selection
        self.play = action(self, self.tr("&Play Selection"), on(self._play), icon_name="play")
        self.lock = action(self, self.tr("&Lock"), on(keeper.lock), "Ctrl+K", icon_name="lock")
        self.unlock = action(
            self, self.tr("Unloc&k"), on(keeper.unlock), "Ctrl+Shift+K", icon_name="unlock"
        )
        self.unlock_all = action(self, self.tr("Unl&ock All"), self._unlock_all)
        self.vary = action(
            self,
            self.tr("Re&generate Selection"),
            on(work.generator.vary_notes),
            "Ctrl+R",
            icon_name="generate",
        )
        self.relate = work.pattern_actions.relate
        self.lock.setToolTip(self.tr("Variations will leave these notes as they are"))
        self.vary.setToolTip(self.tr("Vary only these notes, and their repeats in patterns"))
        for watched in (
            document.state,
            document.selection,
            document.selected_rests,
            document.current,
        ):
            watched.watch(lambda _: self._enable())
        work.jobs.changed.connect(self._enable)

    def add_to(self, menu: QMenu) -> None:
        menu.addActions([self.vary, self.play])
        menu.addSeparator()
        menu.addActions([self.lock, self.unlock, self.unlock_all])
        menu.addSeparator()
        menu.addActions([self.select_all, self.clear])

    def pop_up(self, over: QWidget, at: QPoint, tune: Tune, pattern: Pattern | None) -> None:
        """The menu of a pattern, or else of the selection."""
        menu = QMenu(over.window())
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if pattern:
            self._add_pattern_actions(menu, tune, pattern)
        else:
            menu.addActions(self.clipboard)
            menu.addSeparator()
            self.add_to(menu)
        if tune is self._work.document.state.value.template:
            menu.addSeparator()
            if pattern:
                self._work.pattern_actions.add_for(menu, pattern.label)
            else:
                menu.addAction(self.relate)
        menu.popup(at)

    def _add_pattern_actions(self, menu: QMenu, tune: Tune, pattern: Pattern) -> None:
        work, notes = self._work, notes_in(pattern)
        locked = work.document.state.value.locked_notes(tune)
        label = pattern.label.replace("&", "&&")

        def add(text: str, act: Callable[[], object], *, enabled: bool = True) -> None:
            add_action(menu, text.format(label=label), act).setEnabled(enabled)

        add(
            self.tr("Regenerate Only {label}"),
            lambda: work.generator.vary_pattern(tune, pattern),
            enabled=bool(notes - locked),
        )
        add(self.tr("Select {label}"), lambda: work.document.select(tune, notes))
        menu.addSeparator()
        add(
            self.tr("Lock {label}"),
            lambda: work.keeper.lock(tune, notes),
            enabled=bool(notes - locked),
        )
        add(
            self.tr("Unlock {label}"),
            lambda: work.keeper.unlock(tune, notes),
            enabled=bool(notes & locked),
        )

    def _on_selection(self, act: Callable[[Tune, frozenset[int]], object]) -> Callable[[], object]:
        selection = self._work.document.selection
        return lambda: act(*selection.value) if selection.value else None

    def _play(self, tune: Tune, notes: frozenset[int]) -> None:
        self._work.performer.play(tune, min(notes), max(notes) + 1)

    def _select_all(self) -> None:
        if tune := self._work.document.current.value:
            self._work.document.select_places(tune, range(len(tune.melody.events)))

    def _unlock_all(self) -> None:
        if tune := self._work.document.current.value:
            self._work.keeper.unlock_all(tune)

    def _enable(self) -> None:
        document = self._work.document
        state, current = document.state.value, document.current.value
        selection: Selection | None = document.selection.value
        notes = selection.notes if selection else frozenset()
        locked = state.locked_notes(selection.tune) if selection else frozenset()
        self.select_all.setEnabled(current is not None)
        self.unlock_all.setEnabled(bool(current and state.locks_of(current)))
        self.play.setEnabled(bool(notes))
        self.lock.setEnabled(bool(notes - locked))
        self.vary.setEnabled(bool(notes - locked))
        self.unlock.setEnabled(bool(notes & locked))
        # While something runs, Escape cancels that instead.
        self.clear.setEnabled(
            bool(notes or document.selected_rests.value) and not self._work.jobs.running
        )
