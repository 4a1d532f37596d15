"""Who gets the space bar: Play, unless the user has tabbed to something that it presses."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QApplication, QWidget

from .widgets.piano import Piano


class SpaceKey(QObject):
    """Filters only the focused widget: a filter on the application would slow every event."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._tabbed_to = False
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow_focus)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_claim = event.type() == QEvent.Type.ShortcutOverride
        if is_claim and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Space:
            event.setAccepted(self._tabbed_to and not isinstance(watched, QAbstractSpinBox))
            return True
        return False

    def _follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        if old:
            old.removeEventFilter(self)
        if isinstance(new, QAbstractButton | QAbstractSpinBox | Piano):
            self._tabbed_to = QApplication.mouseButtons() == Qt.MouseButton.NoButton
            new.installEventFilter(self)
