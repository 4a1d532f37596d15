"""Actions for menus and buttons."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QToolButton

from ..icons import icon

Key = QKeySequence.StandardKey | str


def action(
    parent: QObject, text: str, act: Callable[[], object], *keys: Key, icon_name: str = ""
) -> QAction:
    made = QAction(text, parent)
    made.setShortcuts([QKeySequence(key) for key in keys])
    made.triggered.connect(lambda: act())
    if icon_name:
        made.setIcon(icon(icon_name))
    return made


def add_action(
    menu: QMenu, text: str, act: Callable[[], object], *keys: Key, icon_name: str = ""
) -> QAction:
    made = action(menu, text, act, *keys, icon_name=icon_name)
    menu.addAction(made)
    return made


def action_button(default: QAction, *, with_text: bool = True) -> QToolButton:
    button = QToolButton()
    button.setDefaultAction(default)
    button.setAccessibleName(default.iconText())
    if with_text:
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return button
