"""Speaks to screen readers, for controls that paint their own parts."""

from PySide6 import QtGui
from PySide6.QtWidgets import QWidget


def announce(control: QWidget, text: str) -> None:
    # PySide builds a class when it is first named, so these are left out of the launch.
    QtGui.QAccessible.updateAccessibility(QtGui.QAccessibleAnnouncementEvent(control, text))
