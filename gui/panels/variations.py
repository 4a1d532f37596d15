"""The list of variations, which grows as they are made."""

from PySide6.QtCore import QCoreApplication, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from ...core.generation.settings import Vary
from ..sentences import say
from ..state import Batch, Take, Tune
from ..widgets.controls import STRETCH, column, holding, label, primary_button, row, scrolling
from ..widgets.notice import Notice
from ..workspace import Workspace
from .tune_card import TuneCard


class VariationCard(TuneCard):
    def __init__(self, work: Workspace, take: Take) -> None:
        super().__init__(
            work,
            QCoreApplication.translate("VariationCard", "variation {number}").format(
                number=take.number
            ),
        )
        name = label(self.tr("Variation {number}").format(number=take.number), "strong")
        saved = label(role="quiet")
        # The score is as wide as the template's, so that their lines can break alike.
        header = row(name, saved, STRETCH, self.buttons, spacing=12, margins=(10, 0))
        self.setLayout(column(header, self.score, spacing=0, margins=(6, 5)))
        self.show_tune(take)
        self.show_structure(take.structure)
        work.document.saved.watch_part(
            lambda tunes: self.tr("Saved") if take in tunes else "", saved.setText, owner=self
        )


class VariationsPanel(QWidget):
    def __init__(self, work: Workspace, generate: QAction) -> None:
        super().__init__()
        self._work = work
        self._cards: dict[Take, VariationCard] = {}
        self._summary = label(role="quiet")
        self._heading = holding(
            row(label(self.tr("Variations"), "heading"), self._summary, STRETCH, spacing=12)
        )
        self._heading.setContentsMargins(4, 0, 4, 0)
        conflict = Notice("alarm", lambda: work.document.conflict.set(""))
        self._notices = Notice("caution")
        self._list = column()
        self._area = scrolling(holding(column(self._list, STRETCH, spacing=0)))
        self._area.setAccessibleName(self.tr("Variations"))
        self._empty = self._invitation(generate)
        parts = (self._heading, conflict, self._notices, self._area, self._empty)
        self.setLayout(column(*parts, spacing=6))
        # Engraving takes a while, so the window gets a turn between one card and the next.
        self._engraver = QTimer(self, singleShot=True, interval=1)
        self._engraver.timeout.connect(self._add_next_card)
        work.document.conflict.watch(conflict.tell)
        work.document.state.watch_part(lambda state: state.batch, self._show)
        work.document.current.watch(self._scroll_to)

    def _invitation(self, generate: QAction) -> QWidget:
        words = self.tr(
            "A variation has new notes, but keeps the patterns marked above, "
            "the rests and the words."
        )
        text = column(
            STRETCH,
            label(self.tr("No variations yet"), "heading"),
            label(words, "quiet", wrap=True),
            STRETCH,
            spacing=2,
        )
        layout = row(text, primary_button(generate, "generate"), spacing=16, margins=(18, 12))
        layout.setStretch(0, 1)
        return holding(layout, "empty")

    def _show(self, batch: Batch | None) -> None:
        takes = batch.takes if batch else ()
        for take in self._cards.keys() - takes:
            card = self._cards.pop(take)
            self._list.removeWidget(card)
            card.hide()
            card.deleteLater()
        if not self._cards:
            self._area.verticalScrollBar().setValue(0)
        self._empty.setHidden(bool(takes))
        self._heading.setVisible(bool(takes))
        self._area.setVisible(bool(takes))
        self._notices.tell(*map(say, batch.notices if batch else ()))
        if batch and takes:
            summaries = {
                Vary.MELODY: self.tr("{count} with a new melody  ·  seed {seed}"),
                Vary.RHYTHM: self.tr("{count} with a new rhythm  ·  seed {seed}"),
                Vary.BOTH: self.tr("{count} with a new melody and rhythm  ·  seed {seed}"),
            }
            summary = summaries[takes[0].variation.settings.vary]
            self._summary.setText(summary.format(count=len(takes), seed=batch.seed))
            self._engraver.start()

    def _add_next_card(self) -> None:
        for place, take in enumerate(self._work.document.state.value.takes):
            if take not in self._cards:
                self._cards[take] = VariationCard(self._work, take)
                self._list.insertWidget(place, self._cards[take])
                self._engraver.start()
                return

    def _scroll_to(self, tune: Tune | None) -> None:
        """A card chosen by keyboard may be out of sight; one under the pointer must stay put."""
        card = self._cards.get(tune) if isinstance(tune, Take) else None
        if card and not card.underMouse():
            self._area.verticalScrollBar().setValue(card.y())
