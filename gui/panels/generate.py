"""The Generate panel: the essentials first, and the rest folded away."""

from dataclasses import replace

from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from ...core.generation.settings import GenerationSettings, Method, Vary
from ..document import Document
from ..names import key_name, leap_names, voice_names
from ..state import State
from ..tasks.generating import LARGEST_SEED
from ..widgets.controls import STRETCH, column, holding, label, plain_tip, row, show_value, spin_box
from ..widgets.disclosure import Disclosure
from ..widgets.segments import Segments
from ..workspace import Workspace
from .leaning import Leaning
from .style_chooser import StyleChooser
from .vocabularies import DurationVocabulary
from .voice import VoicePanel

LARGEST_BATCH = 24


class GeneratePanel(QWidget):
    def __init__(self, work: Workspace) -> None:
        super().__init__()
        self._work = work
        self._document = document = work.document
        options = {
            Vary.MELODY: self.tr("Melody"),
            Vary.RHYTHM: self.tr("Rhythm"),
            Vary.BOTH: self.tr("Both"),
        }
        vary = Segments(
            options, lambda vary: document.steer(self.tr("Change What Varies"), vary=vary)
        )
        count = spin_box(self.tr("How many"), 1, LARGEST_BATCH, self._set_count)
        batch = QGridLayout()
        batch.setVerticalSpacing(6)
        batch.setHorizontalSpacing(12)
        batch.setColumnStretch(0, 1)
        titled = {self.tr("What varies"): vary, self.tr("How many"): count}
        for place, (title, control) in enumerate(titled.items()):
            batch.addWidget(label(title, "strong"), 0, place)
            batch.addWidget(control, 1, place)
        self._sliders = self._leanings()
        self._voice = Disclosure(
            self.tr("Key and range"),
            lambda: self._unless(Vary.RHYTHM, VoicePanel(document)),
            "voice",
        )
        self._durations = Disclosure(
            self.tr("Durations"),
            lambda: self._unless(Vary.MELODY, DurationVocabulary(document)),
            "durations",
        )
        self._advanced = Disclosure(
            self.tr("Advanced"), self._advanced_options, "generation-options"
        )
        folded = column(self._voice, self._durations, self._advanced, spacing=4)
        self.setLayout(
            column(batch, self._sliders, StyleChooser(work), folded, STRETCH, spacing=12)
        )
        watch = document.state.watch_part
        watch(lambda state: state.generation.vary, vary.choose)
        watch(lambda state: state.generation, self._show)
        watch(lambda state: state.count, lambda value: show_value(count, value))
        watch(lambda state: state.template is not None, self.setEnabled)

    def _leanings(self) -> QWidget:
        distance = Leaning(
            self._document,
            "distance",
            self.tr("Distance"),
            (self.tr("Close to the template"), self.tr("Far from it")),
            self.tr("How many of the template's notes a variation changes."),
        )
        adventure = Leaning(
            self._document,
            "adventure",
            self.tr("Adventure"),
            (self.tr("Plain"), self.tr("Adventurous")),
            self.tr("From the notes that the style expects most, to ones that surprise."),
        )
        return holding(column(distance, adventure))

    def _unless(self, vary: Vary, controls: QWidget) -> QWidget:
        """They are disabled while only `vary` varies."""
        state = self._document.state
        state.watch_part(lambda state: state.generation.vary is vary, controls.setDisabled)
        return controls

    def _advanced_options(self) -> QWidget:
        from .thesis_options import ThesisOptions

        return holding(column(_Seed(self._document), ThesisOptions(self._work)))

    def _show(self, settings: GenerationSettings) -> None:
        is_natural = settings.method is Method.NATURAL
        self._sliders.setEnabled(is_natural)
        own = self.tr("your own")
        limits, leap = settings.singer_range, settings.largest_leap
        if settings.vary is Vary.RHYTHM:
            self._voice.summarise(self.tr("when the melody varies"))
        else:
            self._voice.summarise(
                key_name(settings.key) if settings.key else "",
                voice_names().get(limits, self.tr("custom range")) if limits else "",
                leap_names().get(leap, "") if leap else "",
                "" if settings.pitches is None else self.tr("your pitches"),
            )
        if settings.vary is Vary.MELODY:
            self._durations.summarise(self.tr("when the rhythm varies"))
        else:
            self._durations.summarise("" if settings.durations is None else own)
        self._advanced.summarise("" if is_natural else self.tr("a method from the thesis"))

    def _set_count(self, count: int) -> None:
        changed = replace(self._document.state.value, count=count)
        self._document.change(self.tr("Change How Many"), changed, gesture="count")


class _Seed(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._seed = spin_box(self.tr("Seed"), 0, LARGEST_SEED, self._fix)
        fixed = QCheckBox(self.tr("Fixed"))
        tip = self.tr(
            "The same seed and settings give the same variations. "
            "Unless it is fixed, each batch gets a fresh seed."
        )
        fixed.setToolTip(plain_tip(tip))
        fixed.clicked.connect(lambda on: self._fix(self._seed.value() if on else None))
        self.setLayout(row(label(self.tr("Seed"), tip=tip), STRETCH, self._seed, fixed))
        watch = document.state.watch_part
        watch(lambda state: state.fixed_seed is not None, fixed.setChecked)
        watch(lambda state: state.fixed_seed is not None, self._seed.setEnabled)
        watch(_seed_to_show, self._show)

    def _show(self, seed: int | None) -> None:
        self._seed.setSpecialValueText(self.tr("fresh") if seed is None else "")
        show_value(self._seed, seed or 0)

    def _fix(self, seed: int | None) -> None:
        changed = replace(self._document.state.value, fixed_seed=seed)
        self._document.change(self.tr("Change Seed"), changed, gesture="seed")


def _seed_to_show(state: State) -> int | None:
    """The fixed seed, or else the last one drawn, so that ticking Fixed keeps it."""
    if state.fixed_seed is not None:
        return state.fixed_seed
    return state.batch.seed if state.batch else None
