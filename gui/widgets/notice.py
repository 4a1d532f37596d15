"""A tinted strip of plain sentences, which takes no room while it has nothing to say."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QToolButton, QWidget

from ..icons import icon
from .controls import column, icon_button, label, link_button, rename, row, styled

SHOWN_AT_FIRST = 2  # sentences; more would push the score aside


class Offer(NamedTuple):
    text: str
    act: Callable[[], object]


class Remark(NamedTuple):
    sentence: str
    offers: Sequence[Offer] = ()


class Notice(QFrame):
    def __init__(
        self, role: Literal["caution", "alarm"], on_dismiss: Callable[[], object] | None = None
    ) -> None:
        super().__init__()
        self._remarks: Sequence[Remark] = ()
        self._count = SHOWN_AT_FIRST
        self._rows = column(spacing=0)
        self._more = link_button("", self.tr("Show all"), self._toggle)
        sign = QToolButton()  # unlike a label's picture, its icon follows the theme
        sign.setIcon(icon("warning" if role == "alarm" else "info"))
        sign.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        sign.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        close = icon_button("close", self.tr("Dismiss"), on_dismiss or self.hide)
        layout = row(sign, self._rows, self._more, close, spacing=4, margins=(4, 4))
        layout.setStretchFactor(self._rows, 1)
        for corner in (sign, close):
            layout.setAlignment(corner, Qt.AlignmentFlag.AlignTop)
        layout.setAlignment(self._more, Qt.AlignmentFlag.AlignBottom)
        styled(self, role).setLayout(layout)
        self.hide()

    def tell(self, *sentences: str) -> None:
        self.remark([Remark(sentence) for sentence in sentences if sentence])

    def remark(self, remarks: Sequence[Remark]) -> None:
        self._remarks = remarks
        self._show(SHOWN_AT_FIRST)

    def text(self) -> str:
        return "\n".join(remark.sentence for remark in self._remarks[: self._count])

    def _toggle(self) -> None:
        self._show(len(self._remarks) if self._count == SHOWN_AT_FIRST else SHOWN_AT_FIRST)

    def _show(self, count: int) -> None:
        self._count = count
        while item := self._rows.takeAt(0):
            if old := item.widget():
                old.hide()
                old.deleteLater()
        for remark in self._remarks[:count]:
            self._rows.addWidget(_row_of(remark))
        hidden = len(self._remarks) - count
        more = self.tr("{count} more").format(count=hidden)
        self._more.setText(more if hidden > 0 else self.tr("Fewer"))
        rename(self._more, self.tr("Show all") if hidden > 0 else self.tr("Show fewer"))
        self._more.setVisible(len(self._remarks) > SHOWN_AT_FIRST)
        self.setVisible(bool(self._remarks))


def _row_of(remark: Remark) -> QWidget:
    text = label(remark.sentence, wrap=True)
    text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    buttons = [link_button(offer.text, offer.text, offer.act) for offer in remark.offers]
    for button in buttons:
        button.setAccessibleDescription(remark.sentence)
    layout = row(text, *buttons, spacing=4)
    layout.setStretchFactor(text, 1)
    holder = QWidget()
    holder.setLayout(layout)
    return holder
