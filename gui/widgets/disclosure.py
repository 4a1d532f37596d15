"""A heading that folds its content away."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QToolButton, QWidget

from ..icons import icon
from ..remembered import recalled_text, remember
from .controls import STRETCH, column, row, scroll_area_around, styled
from .elided import ElidedLabel


class Disclosure(QWidget):
    """The content is built when it is first opened, which spares the launch."""

    def __init__(self, title: str, build: Callable[[], QWidget], name: str = "") -> None:
        """One with a `name` is remembered as open or folded."""
        super().__init__()
        self._key = name and f"layout/{name}"
        self._build = build
        self._content: QWidget | None = None
        self._button = styled(QToolButton(), "disclosure")
        self._button.setText(title)
        self._button.setIcon(icon("chevron-right"))
        self._button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self._button.setCheckable(True)
        self._button.toggled.connect(self._unfold)
        self._summary = ElidedLabel("quiet")
        self._column = column(row(self._button, STRETCH, self._summary), spacing=4)
        self.setLayout(self._column)
        self._button.clicked.connect(self._follow_user)
        if name and recalled_text(self._key) == "open":
            # Its owner is still being built.
            QTimer.singleShot(0, self, lambda: self._button.setChecked(True))

    def summarise(self, *facts: str) -> None:
        """What has been set inside, so that it is not forgotten while folded away."""
        self._summary.setText(" · ".join(filter(None, facts)))

    def _unfold(self, is_open: bool) -> None:
        if self._content is None:
            self._content = self._build()
            self._column.addWidget(self._content)
        self._content.setVisible(is_open)
        self._button.setIcon(icon("chevron-down" if is_open else "chevron-right"))

    def _follow_user(self, is_open: bool) -> None:
        if self._key:
            remember(self._key, "open" if is_open else "folded")
        # The layouts above settle over several turns of the event loop.
        QTimer.singleShot(30, self, self._scroll_into_view)

    def _scroll_into_view(self) -> None:
        if area := scroll_area_around(self):
            area.ensureWidgetVisible(self, 0, 12)
