"""The dialog in which the template is picked from the full score: a part, and a range of bars."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget

from ...core.music.choices import Choices, Skyline
from ..panels.source_choosers import chosen_part, part_names
from ..state import Source
from ..widgets.actions import action
from ..widgets.choice import Choice
from ..widgets.controls import STRETCH, column, label, push_button, row, show_value, spin_box
from ..widgets.notice import Notice
from .score_lines import ScoreLines
from .score_view import FullScoreView

LARGEST = QSize(1400, 950)
SHARE_OF_WINDOW = 0.92
WIDEST_NAME = 260


class FullScoreDialog(QDialog):
    def __init__(self, source: Source, use: Callable[[Choices], object], window: QWidget) -> None:
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(self.tr("Full Score"))
        self._source, self._use = source, use
        self._whole: tuple[int, int] | None = None  # the numbers of the first and the last bar
        self._lines = lines = ScoreLines(source.piece, source.choices, self)
        names = part_names(source.piece)
        self.score = FullScoreView(lines, {p: n for p, n in names.items() if isinstance(p, int)})
        self._part = Choice[int | Skyline](self.tr("Melody from"), names, self._pick_part)
        self._part.setMaximumWidth(WIDEST_NAME)
        self._first = spin_box(self.tr("First bar"), 0, 0, self._type_first)
        self._last = spin_box(self.tr("Last bar"), 0, 0, self._type_last)
        self._all = push_button(self.tr("All Bars"), self._pick_all)
        self.addAction(action(self, "", self._pick_all, QKeySequence.StandardKey.SelectAll))
        for box in (self._first, self._last):
            box.setKeyboardTracking(False)  # or the 1 of 12 would move the other end
            box.setEnabled(False)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton(self.tr("Use as Template"), buttons.ButtonRole.AcceptRole).setDefault(
            True
        )
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        problem = Notice("alarm")
        hint = self.tr(
            "Click a staff to pick its part, and drag across bars to pick those. "
            "Or use ↑ and ↓ for the part, ← and → to move, and Shift with them to pick bars."
        )
        choices = row(
            *(label(self.tr("Melody from"), "quiet"), self._part),
            *(label(self.tr("Bars"), "quiet"), self._first, label("–"), self._last, self._all),
            *(STRETCH, buttons),
        )
        hinting = label(hint, "quiet", wrap=True)
        self.setLayout(column(hinting, problem, self.score, choices, margins=(12, 12)))
        self.resize((window.size() * SHARE_OF_WINDOW).boundedTo(LARGEST))
        self.score.part_picked.connect(self._pick_part)
        self.score.bars_picked.connect(self._pick_bars)
        lines.changed.connect(self._learn_bars)
        lines.failed.connect(problem.tell)
        self.destroyed.connect(lambda: lines.close())  # however it goes
        self._pick_part(chosen_part(source))
        self.score.setFocus()

    def accept(self) -> None:
        source, part = self._source, self._part.value
        choices = (
            source.choices if part == chosen_part(source) else replace(source.choices, part=part)
        )
        if self._whole:
            for box in (self._first, self._last):
                box.interpretText()
            bars = self._first.value(), self._last.value()
            choices = replace(choices, bars=None if bars == self._whole else bars)
        super().accept()
        if choices != source.choices:
            self._use(choices)

    def _learn_bars(self) -> None:
        numbers = self._lines.plan.numbers
        if self._whole is None and numbers:
            self._whole = min(numbers), max(numbers)
            for box in (self._first, self._last):
                box.setRange(*self._whole)
                box.setEnabled(True)
            self._pick_bars(*(self._source.choices.bars or self._whole))
            self.score.reveal(self._first.value())

    def _pick_part(self, part: int | Skyline) -> None:
        self._part.choose(part)
        self._pick_bars(self._first.value(), self._last.value())

    def _pick_bars(self, first: int, last: int) -> None:
        show_value(self._first, first)
        show_value(self._last, last)
        self._all.setEnabled(self._whole not in (None, (first, last)))
        self.score.mark(self._part.value, first, last)

    def _pick_all(self) -> None:
        if self._whole:
            self._pick_bars(*self._whole)

    def _type_first(self, first: int) -> None:
        self._pick_bars(first, max(first, self._last.value()))
        self.score.reveal(first)

    def _type_last(self, last: int) -> None:
        self._pick_bars(min(last, self._first.value()), last)
        self.score.reveal(last)
