"""What keeps a window from those who use a screen reader, or no mouse. Each check lists faults."""

from collections import defaultdict
from itertools import combinations

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QLabel,
    QLineEdit,
    QMenu,
    QMenuBar,
    QPlainTextEdit,
    QSlider,
    QTextEdit,
    QToolButton,
    QWidget,
)

COMPOUND = (QComboBox, QAbstractSpinBox, QAbstractItemView, QLineEdit)
CONTROLS = (*COMPOUND, QAbstractButton, QSlider, QPlainTextEdit, QTextEdit)
MOST_TABS = 400


def faults_of(window):
    checks = unnamed, unreachable, ambiguous_shortcuts, shared_mnemonics
    return {f"{type(window).__name__}: {fault}" for check in checks for fault in check(window)}


def unnamed(window):
    buddies = {label.buddy() for label in window.findChildren(QLabel) if label.text()}
    for control in controls_of(window):
        has_text = isinstance(control, QAbstractButton | QLabel) and control.text()
        if not (control.accessibleName() or has_text or control in buddies):
            yield f"{described(control)} has no accessible name"


def unreachable(window):
    reached = set(tab_stops(window))
    in_menus = {action for menu in menus_of(window) for action in menu.actions()}
    for control in controls_of(window):
        action = control.defaultAction() if isinstance(control, QToolButton) else None
        has_other_way = action and (action.shortcuts() or action in in_menus)
        if control.isEnabled() and not has_other_way and not reached & group_of(control):
            yield f"{described(control)} can't be reached by keyboard"


def ambiguous_shortcuts(window):
    """Qt fires neither of two that are in force together. Disabled ones count, as they may be."""
    claims = defaultdict(list)
    for widget in widgets_of(window, shown=False):
        for action in widget.actions():
            for keys in action.shortcuts():
                claims[keys.toString()].append((action, action.shortcutContext(), widget))
    for shortcut in window.findChildren(QShortcut):
        if shortcut.parent().window() is window:
            for keys in shortcut.keys():  # noqa: SIM118 (it is no mapping)
                claims[keys.toString()].append((shortcut, shortcut.context(), shortcut.parent()))
    for marked, text in marked_in(window):
        claims[mnemonic(text)].append((marked, Qt.ShortcutContext.WindowShortcut, window))
    for keys, rivals in claims.items():
        for one, other in combinations(rivals, 2):
            if keys and one[0] is not other[0] and overlap(one[1:], other[1:]):
                names = sorted(getattr(each[0], "text", lambda: "?")() for each in (one, other))
                yield f"{keys} is claimed by {names}"


def shared_mnemonics(window):
    for menu in menus_of(window):
        texts = defaultdict(list)
        for action in menu.actions():
            if action.isVisible():
                texts[mnemonic(action.text())].append(action.text())
        yield from (f"{each} share {key}" for key, each in texts.items() if key and len(each) > 1)


def mnemonic(text):
    return QKeySequence.mnemonic(text).toString()


def owner_of(widget):
    """The window that it belongs to. A menu is a window only to Qt."""
    window = widget.window()
    return owner_of(window.parent()) if isinstance(window, QMenu) and window.parent() else window


def widgets_of(window, *, shown=True):
    every = (window, *window.findChildren(QWidget))
    if shown:
        return [each for each in every if each.isVisible() and each.window() is window]
    return [each for each in every if each is window or owner_of(each) is window]


def menus_of(window):
    return [each for each in widgets_of(window, shown=False) if isinstance(each, QMenu)]


def controls_of(window):
    def is_part(widget):
        parent = widget.parentWidget()
        return widget is not window and (isinstance(parent, COMPOUND) or is_part(parent))

    return [
        widget
        for widget in widgets_of(window)
        if (isinstance(widget, CONTROLS) or widget.focusPolicy() & Qt.FocusPolicy.TabFocus)
        and not (widget is window or is_part(widget) or widget.objectName().startswith("qt_"))
        and not widget.testAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
    ]


def marked_in(window):
    for widget in widgets_of(window):
        if isinstance(widget, QMenuBar):
            yield from ((action, action.text()) for action in widget.actions())
        elif isinstance(widget, QAbstractButton) or (isinstance(widget, QLabel) and widget.buddy()):
            yield widget, widget.text()


def tab_stops(window):
    stops = []
    for _ in range(MOST_TABS):
        QTest.keyClick(window.focusWidget() or window, Qt.Key.Key_Tab)
        if stops.count(window.focusWidget()) > 1:
            break
        stops.append(window.focusWidget())
    return stops


def group_of(control):
    """The arrow keys move among exclusive buttons."""
    if isinstance(control, QAbstractButton) and control.group():
        return set(control.group().buttons())
    if isinstance(control, QAbstractButton) and control.autoExclusive():
        return set(control.parent().findChildren(QAbstractButton))
    return {control, control.focusProxy() or control}


def overlap(one, other):
    def covers(context, widget, focus):
        if context == Qt.ShortcutContext.WidgetShortcut:
            return widget is focus
        if context == Qt.ShortcutContext.WidgetWithChildrenShortcut:
            return widget is focus or widget.isAncestorOf(focus)
        return True

    return covers(*one, other[1]) or covers(*other, one[1])


def described(control):
    name = control.accessibleName() or getattr(control, "text", str)()
    owner = control.parentWidget()
    while type(owner).__name__.startswith("Q"):
        owner = owner.parentWidget()
    return f"{type(control).__name__} {name!r} in {type(owner).__name__}"
