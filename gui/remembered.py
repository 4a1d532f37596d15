"""What the window keeps from one launch to the next. A value that makes no sense is ignored."""

from PySide6.QtCore import QByteArray, QSettings
from PySide6.QtGui import QAction


def remember(key: str, value: str | QByteArray) -> None:
    QSettings().setValue(key, value)


def recalled_text(key: str) -> str:
    value = QSettings().value(key)
    return value if isinstance(value, str) else ""


def recalled_state(key: str) -> QByteArray:
    """For Qt's `restore` methods, which check it, and bring a window back onto a screen."""
    value = QSettings().value(key)
    return value if isinstance(value, QByteArray) else QByteArray()


def keep_checked(action: QAction, key: str) -> None:
    action.setChecked(recalled_text(key) == "on")
    action.toggled.connect(lambda on: remember(key, "on" if on else "off"))
