"""The variations' cards under their heading. The list grows as they are made."""

from dataclasses import replace

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from ...core.generation.settings import Vary
from ...core.messages import Message
from ..sentences import say
from ..state import Batch, Order, Take, Tune
from ..widgets.actions import action_button
from ..widgets.choice import Choice
from ..widgets.controls import STRETCH, column, holding, label, row, scrolling, text_button
from ..widgets.elided import ElidedLabel
from ..widgets.notice import Notice
from ..workspace import Workspace
from .variation_card import VariationCard

DISPOSAL_DELAY = 150  # ms


class VariationList(QWidget):
    def __init__(self, work: Workspace, plots: QAction) -> None:
        super().__init__()
        self._work = work
        self._document = document = work.document
        self._cards: dict[Take, VariationCard] = {}
        self._summary = ElidedLabel("quiet")
        self._notices = Notice("caution")
        self._earlier = label(self.tr("Kept from earlier batches"), "strong")
        self._earlier.setContentsMargins(4, 4, 0, 0)
        self._list = column(self._earlier)
        self._area = scrolling(holding(column(self._list, STRETCH, spacing=0)))
        self._area.setAccessibleName(self.tr("Variations"))
        # A bar that came with the second card would have the first engraved again.
        self._area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setLayout(column(self._heading(plots), self._notices, self._area, spacing=4))
        # Engraving takes a while, so the window gets a turn between one card and the next.
        self._engraver = QTimer(self, singleShot=True, interval=1)
        self._engraver.timeout.connect(self._add_next_card)
        watch = document.state.watch_part
        watch(lambda state: (state.listed, state.kept_earlier), lambda _: self._show_cards())
        watch(lambda state: state.batch, self._show_batch)
        watch(lambda state: state.batch.notices if state.batch else (), self._show_notices)
        watch(lambda s: (s.batch and s.batch.run, s.order, s.kept_only), self._scroll_to_top)
        document.current.watch(self._scroll_to)

    def _heading(self, plots: QAction) -> QWidget:
        orders = {
            Order.MADE: self.tr("In the order made"),
            Order.CLOSENESS: self.tr("Closest first"),
            Order.TYPICALITY: self.tr("Most typical first"),
        }
        order = Choice(self.tr("Sort"), orders, self._sort)
        self._kept = text_button(
            "keep", self.tr("Kept only"), self.tr("List only what you kept"), self._toggle_kept_only
        )
        self._kept.setCheckable(True)
        watch = self._document.state.watch_part
        watch(lambda state: state.order, order.choose)
        watch(lambda state: state.kept_only, self._kept.setChecked)
        watch(lambda state: len(state.kept), self._show_kept_count)
        title = row(label(self.tr("Variations"), "heading"), self._summary, spacing=12)
        tools = row(action_button(plots), self._kept, order, spacing=4)
        heading = holding(row(title, STRETCH, tools))
        heading.setContentsMargins(4, 0, 10, 0)
        return heading

    def _sort(self, order: Order) -> None:
        self._document.change(self.tr("Sort"), replace(self._document.state.value, order=order))

    def _toggle_kept_only(self) -> None:
        state = self._document.state.value
        self._document.change(
            self.tr("Change the List"), replace(state, kept_only=not state.kept_only)
        )

    def _show_kept_count(self, count: int) -> None:
        self._kept.setEnabled(count > 0)
        self._kept.setText(self.tr("Kept only ({count})").format(count=count))

    def _show_notices(self, notices: tuple[Message, ...]) -> None:
        self._notices.tell(*map(say, notices))

    def _show_batch(self, batch: Batch | None) -> None:
        if not batch or not batch.takes:
            self._summary.setText("")
            return
        summaries = {
            Vary.MELODY: self.tr("{count} with a new melody {scope} · seed {seed}"),
            Vary.RHYTHM: self.tr("{count} with a new rhythm {scope} · seed {seed}"),
            Vary.BOTH: self.tr("{count} with a new melody and rhythm {scope} · seed {seed}"),
        }
        summary = summaries[batch.takes[0].variation.settings.vary]
        self._summary.setText(
            summary.format(count=len(batch.takes), scope=batch.scope, seed=batch.seed)
        )

    def _show_cards(self) -> None:
        state = self._document.state.value
        for take in self._cards.keys() - state.takes:
            card = self._cards.pop(take)
            self._list.removeWidget(card)
            card.hide()
            # Taking a card apart can wait until its successor is on screen.
            QTimer.singleShot(DISPOSAL_DELAY, card, card.deleteLater)
        if state.listed and state.listed[0] not in self._cards:
            self._add_card(state.listed[0])
        self._arrange()
        if len(state.listed) > 1:
            self._engraver.start()

    def _add_next_card(self) -> None:
        listed = self._document.state.value.listed
        if take := next((take for take in listed if take not in self._cards), None):
            self._add_card(take)
            self._arrange()
            self._engraver.start()

    def _add_card(self, take: Take) -> None:
        self._cards[take] = VariationCard(self._work, take)
        self._cards[take].score.painted.connect(self._work.generator.carry_on)

    def _arrange(self) -> None:
        state = self._document.state.value
        earlier = [take for take in state.listed if take in state.kept_earlier]
        rows: list[QWidget] = []
        for take in state.listed:
            if earlier and take is earlier[0] and rows:
                rows.append(self._earlier)
            if take in self._cards:
                rows.append(self._cards[take])
        for place, widget in enumerate(rows):
            if self._list.indexOf(widget) != place:
                self._list.removeWidget(widget)
                self._list.insertWidget(place, widget)
        for widget in (self._earlier, *self._cards.values()):
            widget.setVisible(widget in rows)

    def _scroll_to_top(self, _: object) -> None:
        self._area.verticalScrollBar().setValue(0)

    def _scroll_to(self, tune: Tune | None) -> None:
        """A card chosen by keyboard may be out of sight; one under the pointer must stay put."""
        card = self._cards.get(tune) if isinstance(tune, Take) else None
        if card and not card.underMouse():
            self._area.verticalScrollBar().setValue(card.y())
