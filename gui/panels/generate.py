"""The Generate panel: one section for each thing that steers a batch."""

from dataclasses import replace

from PySide6.QtWidgets import QCheckBox, QWidget

from ...core.generation.settings import Vary
from ..document import Document
from ..state import State
from ..tasks.generating import LARGEST_SEED
from ..widgets.controls import STRETCH, column, label, plain_tip, row, show_value, spin_box
from ..widgets.segments import Segments
from .vocabularies import DurationVocabulary, PitchVocabulary

LARGEST_BATCH = 24


class GeneratePanel(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        options = {
            Vary.MELODY: self.tr("Melody"),
            Vary.RHYTHM: self.tr("Rhythm"),
            Vary.BOTH: self.tr("Both"),
        }
        vary = Segments(options, self._set_vary)
        count = spin_box(self.tr("How many"), 1, LARGEST_BATCH, self._set_count)
        self._seed = spin_box(self.tr("Seed"), 0, LARGEST_SEED, self._fix_seed)
        self._fixed = QCheckBox(self.tr("Fixed"))
        tip = self.tr(
            "The same seed and settings give the same variations. "
            "Unless it is fixed, each batch gets a fresh seed."
        )
        self._fixed.setToolTip(plain_tip(tip))
        self._fixed.clicked.connect(lambda on: self._fix_seed(self._seed.value() if on else None))
        how_many = column(label(self.tr("How many"), "strong"), count, spacing=6)
        seed = column(
            label(self.tr("Seed"), "strong", tip=tip), row(self._seed, self._fixed), spacing=6
        )
        count.setMinimumWidth(84)
        self.setLayout(
            column(
                column(label(self.tr("What varies"), "strong"), vary, spacing=6),
                row(how_many, STRETCH, seed),
                PitchVocabulary(document),
                DurationVocabulary(document),
                STRETCH,
                spacing=14,
            )
        )
        watch = document.state.watch_part
        watch(lambda state: state.generation.vary, vary.choose)
        watch(lambda state: state.count, lambda value: show_value(count, value))
        watch(lambda state: state.fixed_seed is not None, self._fixed.setChecked)
        watch(lambda state: state.fixed_seed is not None, self._seed.setEnabled)
        watch(_seed_to_show, self._show_seed)
        watch(lambda state: state.template is not None, self.setEnabled)

    def _show_seed(self, seed: int | None) -> None:
        self._seed.setSpecialValueText(self.tr("fresh") if seed is None else "")
        show_value(self._seed, seed or 0)

    def _set_vary(self, vary: Vary) -> None:
        state = self._document.state.value
        changed = replace(state, generation=replace(state.generation, vary=vary))
        self._document.change(self.tr("Change What Varies"), changed)

    def _set_count(self, count: int) -> None:
        changed = replace(self._document.state.value, count=count)
        self._document.change(self.tr("Change How Many"), changed, gesture="count")

    def _fix_seed(self, seed: int | None) -> None:
        changed = replace(self._document.state.value, fixed_seed=seed)
        self._document.change(self.tr("Change Seed"), changed, gesture="seed")


def _seed_to_show(state: State) -> int | None:
    """The fixed seed, or else the last one drawn, so that ticking Fixed keeps it."""
    if state.fixed_seed is not None:
        return state.fixed_seed
    return state.batch.seed if state.batch else None
