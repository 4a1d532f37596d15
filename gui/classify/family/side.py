"""One of the two scores of a comparison."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QLocale, QObject, QPointF, QRectF
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QFrame, QToolTip

from ....core.analysis.structure import Structure
from ....core.music.melody import Melody
from ...icons import icon
from ...score.kinds import kind_name
from ...score.view import ScoreView
from ...widgets.actions import action, action_button
from ...widgets.controls import column, plain_tip, row, scrolling, styled
from ...widgets.elided import ElidedLabel


class Side(QFrame):
    def __init__(self, name: str, key: str, toggle: Callable[["Side"], object]) -> None:
        super().__init__()
        self.melody: Melody | None = None
        self._name = name
        self.title, self.source = ElidedLabel("heading"), ElidedLabel("small")
        self.score = ScoreView()
        self.score.installEventFilter(self)
        self.score.cursor_moved.connect(self._scroll_to)
        self._area = scrolling(self.score)
        self._area.setAccessibleName(self.tr("Score"))
        self._play = action(self, name, partial(toggle, self), key)
        self._play.setToolTip(f"{name} ({key})")
        self._button = action_button(self._play)
        top = row(column(self.title, self.source, spacing=0), self._button, margins=(6, 0))
        top.setStretch(0, 1)
        styled(self, "card").setLayout(column(top, self._area, margins=(6, 8)))
        self.show_playing(False)

    def show_music(self, melody: Melody | None, structure: Structure) -> None:
        if melody is not self.melody:
            self.score.set_structure(Structure())
            self.score.set_melody(melody)
        self.melody = melody
        self.score.set_structure(structure)
        self._play.setEnabled(melody is not None)

    def show_playing(self, is_playing: bool) -> None:
        self._play.setIcon(icon("stop" if is_playing else "play"))
        self._play.setText(self.tr("Stop") if is_playing else self._name)
        self._button.setAccessibleName(self._play.text())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The score's own tip speaks of repeats within one tune."""
        if not isinstance(event, QHelpEvent) or event.type() != QEvent.Type.ToolTip:
            return False
        if band := self.score.band_under(QPointF(event.pos())):
            text = self.tr("{kind}\nViewpoint {viewpoint}, interest {interest}\nClick to hear it")
            text = text.format(
                kind=f"{band.pattern.label} · {kind_name(band.pattern.viewpoint)}",
                viewpoint=band.pattern.viewpoint,
                interest=QLocale().toString(band.pattern.interest, "f", 1),
            )
            QToolTip.showText(event.globalPos(), plain_tip(text), self.score)
        return True

    def _scroll_to(self, cursor: QRectF) -> None:
        self._area.ensureVisible(0, int(cursor.center().y()), 0, int(cursor.height() / 2))
