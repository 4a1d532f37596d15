"""The entries of the File menu that the first score need not wait for."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from ..widgets.actions import action, add_action
from ..workspace import Workspace
from .recent import forget_files, recent_files
from .windows import close_all, new_window

LONGEST_ENTRY = 60  # characters


class FileEntries(QObject):
    def __init__(
        self, work: Workspace, window: QWidget, menu: QMenu, open_: QAction, save: QAction
    ) -> None:
        super().__init__(menu)
        self._work = work
        self._recent = QMenu(self.tr("Open &Recent"), menu)
        self._recent.aboutToShow.connect(self._list_recent)
        self._unsaved = QMenu(self.tr("Back to &Unsaved Work"), menu)
        self._unsaved.aboutToShow.connect(self._list_unsaved)
        another = action(self, self.tr("New &Window"), new_window, "Ctrl+Shift+N")
        save_as = action(self, self.tr("Save &As…"), work.projects.save_as, "Ctrl+Shift+S")
        menu.insertAction(open_, another)
        menu.insertMenu(save, self._recent)
        menu.insertMenu(save, self._unsaved)
        menu.insertSeparator(save)
        menu.insertAction(menu.actions()[menu.actions().index(save) + 1], save_as)
        menu.addSeparator()
        add_action(menu, self.tr("&Close Window"), window.close, "Ctrl+W")
        quit_ = add_action(menu, self.tr("&Quit"), close_all, "Ctrl+Q")
        quit_.setMenuRole(QAction.MenuRole.QuitRole)
        work.projects.unsaved.watch_part(
            lambda _: bool(work.projects.unsaved.set_aside), self._unsaved.menuAction().setVisible
        )
        work.document.state.watch_part(lambda state: state.template is not None, save_as.setEnabled)

    def _list_recent(self) -> None:
        self._recent.clear()
        paths = recent_files()
        for path in paths:
            text = f"{_literal(path.name)}  –  {_literal(_short(path.parent))}"
            add_action(self._recent, text, partial(self._work.opener.open, path))
        self._recent.addSeparator()
        add_action(self._recent, self.tr("&Clear the List"), forget_files).setEnabled(bool(paths))

    def _list_unsaved(self) -> None:
        self._unsaved.clear()
        step = self.tr("Back to Unsaved Work")
        for state in self._work.projects.unsaved.set_aside:
            take_up = partial(self._work.opener.take_up, step, state)
            add_action(self._unsaved, _literal(state.name), take_up)


def _short(folder: Path) -> str:
    home = Path.home()
    return str("~" / folder.relative_to(home) if folder.is_relative_to(home) else folder)


def _literal(text: str) -> str:
    """In a menu, "&" would make a mnemonic and a tab a shortcut."""
    half = LONGEST_ENTRY // 2
    short = text if len(text) <= LONGEST_ENTRY else f"{text[:half]}…{text[-half:]}"
    return " ".join(short.split()).replace("&", "&&")
