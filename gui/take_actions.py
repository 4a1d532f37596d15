"""The Variations menu's actions on the chosen variation. Each has a button on its card too."""

from collections.abc import Callable

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from .state import Take
from .widgets.actions import add_action
from .workspace import Workspace

SWITCH_KEY = "A"


class TakeActions(QObject):
    def __init__(self, work: Workspace, menu: QMenu) -> None:
        super().__init__(menu)
        self._document = document = work.document
        self._menu = menu
        self._actions: list[QAction] = []
        self._keep = self._add(self.tr("&Keep"), work.keeper.toggle_kept, "Ctrl+D")
        self._add(self.tr("&Rename"), document.renaming.set, "F2")
        self._add(self.tr("&More Like This One"), work.generator.more_like, "Ctrl+Shift+G")
        self._add(self.tr("Make It the &Template"), work.keeper.make_template, "Ctrl+T")
        menu.addSeparator()
        self._compare = self._add(
            self.tr("Compare &with the Template"), document.toggle_compared, "Ctrl+E"
        )
        switch = self._add(self.tr("&Switch A/B"), work.performer.switch, SWITCH_KEY)
        switch.setAutoRepeat(False)
        for each in (self._keep, self._compare):
            each.setCheckable(True)
        for watched in (document.state, document.current, document.compared):
            watched.watch(lambda _: self._follow())

    def _add(self, text: str, act: Callable[[Take], object], key: str) -> QAction:
        def act_on_chosen() -> None:
            if take := self._document.chosen_take:
                act(take)

        self._actions.append(add_action(self._menu, text, act_on_chosen, key))
        return self._actions[-1]

    def _follow(self) -> None:
        take = self._document.chosen_take
        for each in self._actions:
            each.setEnabled(take is not None)
        self._keep.setChecked(take in self._document.state.value.kept)
        self._compare.setChecked(take is not None and take is self._document.compared.value)
