"""A tinted strip of plain sentences, which takes no room while it has nothing to say."""

from collections.abc import Callable, Sequence
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QToolButton

from ..icons import icon
from .controls import icon_button, label, link_button, row, styled

SHOWN_AT_FIRST = 2  # sentences; more would push the score aside


class Notice(QFrame):
    def __init__(
        self, role: Literal["caution", "alarm"], on_dismiss: Callable[[], object] | None = None
    ) -> None:
        super().__init__()
        self._sentences: Sequence[str] = ()
        self._text = label(wrap=True)
        self._text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._more = link_button("", self.tr("Show all"), lambda: self._show(len(self._sentences)))
        sign = QToolButton()  # unlike a label's picture, its icon follows the theme
        sign.setIcon(icon("warning" if role == "alarm" else "info"))
        sign.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        sign.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        close = icon_button("close", self.tr("Dismiss"), on_dismiss or self.hide)
        layout = row(sign, self._text, self._more, close, spacing=4, margins=(4, 4))
        layout.setStretchFactor(self._text, 1)
        for corner in (sign, close):
            layout.setAlignment(corner, Qt.AlignmentFlag.AlignTop)
        styled(self, role).setLayout(layout)
        self.hide()

    def tell(self, *sentences: str) -> None:
        self._sentences = [sentence for sentence in sentences if sentence]
        self._show(SHOWN_AT_FIRST)

    def text(self) -> str:
        return self._text.text()

    def _show(self, count: int) -> None:
        self._text.setText("\n".join(self._sentences[:count]))
        hidden = len(self._sentences) - count
        self._more.setText(self.tr("{count} more").format(count=hidden))
        self._more.setVisible(hidden > 0)
        self.setVisible(bool(self._sentences))
