"""Every key that a window answers to, taken from its actions as they stand."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QCoreApplication
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from ..wording.noop import CONTEXT
from .widget_keys import WIDGET_KEYS


class Shortcut(NamedTuple):
    place: str
    command: str
    keys: str


def shortcuts_of(window: QMainWindow) -> list[Shortcut]:
    """Those of the menus, in their order, then those of other actions, and then the widgets'."""
    places: dict[QAction, str] = {}
    for heading in window.menuBar().actions():
        places |= dict.fromkeys(_entries(heading), heading.iconText())
    for widget in (window, *window.findChildren(QWidget)):
        if not isinstance(widget, QMenu):
            for action in widget.actions():
                places.setdefault(action, _place_of(widget, window))
    found = [
        Shortcut(place, _command_of(action), _written(action.shortcuts()))
        for action, place in places.items()
        if action.shortcuts()
    ]
    translated = partial(QCoreApplication.translate, CONTEXT)
    for place, commands in WIDGET_KEYS.values():
        found += (
            Shortcut(
                translated(place), translated(command), _written(map(QKeySequence, keys.split()))
            )
            for keys, command in commands.items()
        )
    order = [shortcut.place for shortcut in found]
    return sorted(dict.fromkeys(found), key=lambda shortcut: order.index(shortcut.place))


def _entries(action: QAction) -> Iterator[QAction]:
    yield action
    if isinstance(menu := action.menu(), QMenu):
        for entry in menu.actions():
            yield from _entries(entry)


def _place_of(widget: QWidget, window: QWidget) -> str:
    if widget.window() is not window:
        return widget.window().windowTitle()
    named = widget.accessibleName() or (widget is not window and widget.windowTitle())
    return named or QCoreApplication.translate("shortcuts", "Window")


def _command_of(action: QAction) -> str:
    return QAction(action.text()).iconText().removesuffix("…")  # which drops the mnemonic


def _written(keys: Iterable[QKeySequence]) -> str:
    """Without the special keys that few keyboards have, such as one marked Undo."""
    usual = (key for key in keys if not key.isEmpty())
    written = [key.toString(QKeySequence.SequenceFormat.NativeText) for key in usual]
    special = {"Undo", "Redo", "Cut", "Copy", "Paste", "F14", "F16", "F18", "F20"}
    return ",  ".join(dict.fromkeys(key for key in written if key not in special))
