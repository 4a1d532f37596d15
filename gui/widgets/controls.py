"""Labels, buttons and layouts in the house style. A role names a rule in resources/theme.qss."""

from collections.abc import Callable
from html import escape
from typing import TypeVar

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QAction, QPalette
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QSlider,
    QSpinBox,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from ..icons import icon

W = TypeVar("W", bound=QWidget)
Box = TypeVar("Box", bound=QBoxLayout)
Item = QWidget | QLayout | None
STRETCH = None  # among the items of a row or column


def styled(widget: W, role: str) -> W:
    widget.setProperty("role", role)
    return widget


def plain_tip(text: str) -> str:
    """A tooltip that wraps, and shows `text` as it is. Qt would take its tags for markup."""
    return f'<p style="white-space: pre-wrap">{escape(text)}</p>' if text else ""


def label(text: str = "", role: str = "", *, wrap: bool = False, tip: str = "") -> QLabel:
    made = styled(QLabel(text), role)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setWordWrap(wrap)
    made.setToolTip(plain_tip(tip))
    return made


def icon_button(icon_name: str, name: str, on_click: Callable[[], object]) -> QToolButton:
    button = QToolButton()
    button.setIcon(icon(icon_name))
    rename(button, name)
    button.clicked.connect(lambda: on_click())
    return button


def text_button(icon_name: str, text: str, tip: str, on_click: Callable[[], object]) -> QToolButton:
    button = icon_button(icon_name, text, on_click)
    button.setText(text)
    button.setToolTip(plain_tip(tip))
    button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return button


def link_button(text: str, name: str, on_click: Callable[[], object]) -> QToolButton:
    button = styled(QToolButton(), "link")
    button.setText(text)
    rename(button, name)
    button.clicked.connect(lambda: on_click())
    return button


def push_button(text: str, on_click: Callable[[], object]) -> QPushButton:
    """For a dialog. It does not take Enter from the default button."""
    button = QPushButton(text, autoDefault=False)
    button.clicked.connect(lambda: on_click())
    return button


def primary_button(action: QAction, icon_name: str) -> QToolButton:
    button = styled(QToolButton(), "primary")
    button.setText(action.iconText())
    button.setToolTip(action.toolTip())
    button.setIcon(icon(icon_name, QPalette.ColorRole.HighlightedText))
    button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    # A default action would bring its own icon, in a colour that is lost on this background.
    button.clicked.connect(action.trigger)
    button.setEnabled(action.isEnabled())
    action.enabledChanged.connect(button.setEnabled)
    return button


def rename(control: QWidget, name: str) -> None:
    """Name a control for the pointer and for screen readers."""
    control.setAccessibleName(name)
    control.setToolTip(name)


def spin_box(name: str, least: int, most: int, on_change: Callable[[int], object]) -> QSpinBox:
    box = QSpinBox()
    box.setAccessibleName(name)
    box.setRange(least, most)
    box.valueChanged.connect(on_change)
    return box


def show_value(control: QSpinBox | QSlider, value: int) -> None:
    """Follow the document without reporting a change back to it."""
    if control.value() != value:  # setting it again would disturb typing
        with QSignalBlocker(control):
            control.setValue(value)


def rule() -> QFrame:
    line = styled(QFrame(), "rule")
    line.setFixedHeight(1)
    return line


def scrolling(content: QWidget) -> QScrollArea:
    """An area that scrolls only up and down, and lets the background through."""
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    # Asking for its own viewport would make PySide load every kind of widget, to name that one.
    area.setViewport(styled(QWidget(), "clear"))
    area.setWidget(content)
    content.setAutoFillBackground(False)
    return area


def scroll_area_around(widget: QWidget) -> QScrollArea | None:
    parent = widget.parentWidget()
    return (
        parent if parent is None or isinstance(parent, QScrollArea) else scroll_area_around(parent)
    )


def holding(layout: QLayout, role: str = "") -> QFrame:
    frame = styled(QFrame(), role)
    frame.setLayout(layout)
    return frame


def row(*items: Item, spacing: int = 8, margins: tuple[int, int] = (0, 0)) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, spacing, margins)


def column(*items: Item, spacing: int = 8, margins: tuple[int, int] = (0, 0)) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, spacing, margins)


def _filled(box: Box, items: tuple[Item, ...], spacing: int, margins: tuple[int, int]) -> Box:
    box.setSpacing(spacing)
    box.setContentsMargins(*margins, *margins)
    for item in items:
        if item is STRETCH:
            box.addStretch(1)
        elif isinstance(item, QWidget):
            box.addWidget(item)
        else:
            box.addLayout(item)
    return box
