"""Which tune of the file, which part and bars of the piece, and which grid give the template."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Generic, TypeVar

from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QComboBox, QWidget

from ...core.music.choices import SKYLINE, Grid, Skyline
from ...core.music.piece import Piece
from ..state import Source
from ..tasks.opening import JOB
from ..widgets.choice import Choice
from ..widgets.controls import STRETCH, label, link_button, row
from ..workspace import Workspace

if TYPE_CHECKING:
    from ..importing.tune_search import TuneSearch

T = TypeVar("T")

NARROWEST, WIDEST = 110, 380  # pixels, whatever the length of a title
MOST_UNSEARCHED = 16  # tunes


def part_names(piece: Piece) -> dict[int | Skyline, str]:
    unnamed = QCoreApplication.translate("SourceChoosers", "Unnamed")
    names: dict[int | Skyline, str] = {
        index: f"{index + 1}. {piece.parts[index].name or unnamed}" for index in piece.pitched_parts
    }
    if piece.is_polyphonic:
        names[SKYLINE] = QCoreApplication.translate("SourceChoosers", "The highest notes (skyline)")
    return names


def chosen_part(source: Source) -> int | Skyline:
    return source.piece.likeliest_part if source.choices.part is None else source.choices.part


class SourceChoosers(QWidget):
    """Each chooser shows only where there is a choice."""

    def __init__(self, work: Workspace) -> None:
        super().__init__()
        self._work = work
        self._tunes = _Chooser[int](self.tr("Tune"), lambda tune: work.importer.choose_tune(tune))
        self._parts = _Chooser[int | Skyline](
            self.tr("Melody from"),
            lambda part: work.importer.choose(self.tr("Choose Part"), part=part),
        )
        self._grids = _Chooser[Grid | None](
            self.tr("Grid"), lambda grid: work.importer.choose(self.tr("Choose Grid"), grid=grid)
        )
        self._score = link_button(
            "", self.tr("Full Score"), lambda: work.importer.show_full_score()
        )
        self._choosers = (self._tunes, self._parts, self._grids)
        self.setLayout(row(self._tunes, self._parts, self._score, self._grids, STRETCH, spacing=16))
        work.document.state.watch_part(
            lambda s: s.template.source if s.template else None, self._show
        )
        work.jobs.ended.connect(lambda kind: self.show_what_was_read() if kind == JOB else None)

    def show_what_was_read(self) -> None:
        """A choice that failed or was cancelled must not stay on show."""
        for chooser in self._choosers:
            chooser.revert()

    def _show(self, source: Source | None) -> None:
        if source is None:
            self.hide()
            return
        piece, bars, untitled = source.piece, source.choices.bars, self.tr("Untitled")
        tunes = {n: f"{n}. {title or untitled}" for n, title in enumerate(source.tunes, 1)}
        self._tunes.offer(tunes, source.tune)
        self._tunes.let_search(len(tunes) > MOST_UNSEARCHED)
        self._parts.offer(part_names(piece), chosen_part(source))
        self._grids.offer(self._grid_names() if piece.is_performance else {}, source.choices.grid)
        text = self.tr("Bars {0}–{1} of the Full Score…") if bars else self.tr("Full Score…")
        self._score.setText(text.format(*bars or ()))
        self._score.setVisible(piece.is_polyphonic or bool(bars))
        self.setHidden(all(each.isHidden() for each in (*self._choosers, self._score)))

    def _grid_names(self) -> dict[Grid | None, str]:
        return {
            None: self.tr("Automatic"),
            Grid.QUARTER: self.tr("Quarter notes"),
            Grid.EIGHTH: self.tr("Eighths"),
            Grid.EIGHTH_TRIPLETS: self.tr("Eighths and triplets"),
            Grid.SIXTEENTH: self.tr("16ths"),
            Grid.SIXTEENTH_TRIPLETS: self.tr("16ths and triplets"),
            Grid.THIRTY_SECOND: self.tr("32nds"),
            Grid.THIRTY_SECOND_TRIPLETS: self.tr("32nds and triplets"),
            Grid.AS_PLAYED: self.tr("As played"),
        }


class _Chooser(QWidget, Generic[T]):
    def __init__(self, name: str, on_choice: Callable[[T], object]) -> None:
        super().__init__()
        self._chosen: list[T] = []
        self._search: TuneSearch | None = None
        self._box = Choice[T](name, {}, lambda value: value in self._chosen or on_choice(value))
        self._box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self._box.setMinimumWidth(NARROWEST)
        self._box.setMaximumWidth(WIDEST)
        self.setLayout(row(label(name, "quiet"), self._box))

    def offer(self, options: Mapping[T, str], chosen: T) -> None:
        self._chosen = [chosen]
        self._box.offer(options)
        self.revert()
        self.setVisible(len(options) > 1)

    def let_search(self, is_long: bool) -> None:
        if is_long and self._search is None:
            from ..importing.tune_search import TuneSearch

            self._search = TuneSearch(self._box)
        elif self._search and not is_long:
            self._search.end()
            self._search = None

    def revert(self) -> None:
        for chosen in self._chosen:
            self._box.choose(chosen)
