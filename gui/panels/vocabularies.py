"""The pitches and durations that variations may use. Both follow the template until edited."""

from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QSize
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QToolButton, QWidget

from ...core.generation.settings import GenerationSettings, Vary
from ...core.generation.target import retargeted
from ...core.generation.vocabulary import default_durations, pitch_vocabulary
from ...core.music.key import Key
from ...core.music.spelling import spell
from ..document import Document
from ..names import duration_name, pitch_name
from ..score.glyphs import duration_icon
from ..state import Template
from ..widgets.controls import STRETCH, column, icon_button, label, link_button, rename, row, styled
from ..widgets.piano import Piano

USUAL_DURATIONS = frozenset(map(Fraction, ("1/4", "1/2", "3/4", "1", "3/2", "2", "3", "4")))
SYMBOLS_IN_A_ROW = 8


class PitchVocabulary(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._default: frozenset[int] = frozenset()
        self._key = Key()
        self._summary = label(role="quiet")
        self._reset = link_button(
            self.tr("Reset"),
            self.tr("Use the template's pitches"),
            lambda: self._set(self._default),
        )
        self._piano = Piano(self._name)
        self._piano.setAccessibleName(self.tr("Allowed pitches"))
        self._piano.toggled.connect(self._toggle)
        scroll = self._piano.scroll_octaves
        lower = icon_button("chevron-left", self.tr("Show lower keys"), partial(scroll, -1))
        higher = icon_button("chevron-right", self.tr("Show higher keys"), partial(scroll, 1))
        for arrow in (lower, higher):
            arrow.setIconSize(QSize(12, 12))
        tip = self.tr("Variations use the coloured keys. A dot marks each pitch of the template.")
        title = label(self.tr("Pitches"), "strong", tip=tip)
        arrows = row(self._reset, lower, higher, spacing=0)
        self.setLayout(column(row(title, self._summary, STRETCH, arrows), self._piano, spacing=4))
        watch = document.state.watch_part
        watch(lambda s: (s.template, s.generation.key, s.generation.singer_range), self._start_from)
        watch(lambda state: (state.template, state.generation), self._show)

    @property
    def _settings(self) -> GenerationSettings:
        """As they are when the melody varies."""
        return replace(self._document.state.value.generation, vary=Vary.MELODY)

    def _in_force(self) -> frozenset[int]:
        template = self._document.state.value.template
        return pitch_vocabulary(template.melody, self._settings) if template else frozenset()

    def _name(self, pitch: int) -> str:
        return pitch_name(spell(pitch, self._key))

    def _start_from(self, _: object) -> None:
        if template := self._document.state.value.template:
            self._default = pitch_vocabulary(template.melody, replace(self._settings, pitches=None))
            moved = retargeted(template.melody, self._settings)
            self._key = moved.key
            self._piano.centre_on(frozenset(moved.pitches))

    def _show(self, _: object) -> None:
        chosen = self._in_force()
        self._piano.set_chosen(chosen)
        self._reset.setEnabled(self._settings.pitches is not None)
        if len(chosen) > 1:
            low, high = self._name(min(chosen)), self._name(max(chosen))
            text = self.tr("{count} from {low} to {high}")
            self._summary.setText(text.format(count=len(chosen), low=low, high=high))
        else:
            self._summary.setText(self._name(min(chosen)) if chosen else self.tr("none"))

    def _toggle(self, pitch: int) -> None:
        """A key beyond the singer's range widens that range, or the click would do nothing."""
        own, limits = self._settings.pitches, self._settings.singer_range
        pitches = self._default if own is None else own
        if limits and not limits[0] <= pitch <= limits[1]:
            wider = min(limits[0], pitch), max(limits[1], pitch)
            self._set(self._in_force() | {pitch}, singer_range=wider)
        else:
            self._set(pitches ^ {pitch})

    def _set(self, pitches: frozenset[int], **others: Any) -> None:
        edited = None if pitches == self._default and not others else pitches
        self._document.steer(self.tr("Change Pitches"), pitches=edited, **others)


class DurationVocabulary(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._default: frozenset[Fraction] = frozenset()
        self._buttons: dict[Fraction, QToolButton] = {}
        self._grid = QGridLayout()
        self._grid.setSpacing(3)
        self._reset = link_button(
            self.tr("Reset"),
            self.tr("Use the template's durations"),
            lambda: self._set(self._default),
        )
        hint = label(self.tr("A new rhythm uses these"), "quiet")
        self.setLayout(column(row(hint, STRETCH, self._reset), self._grid, spacing=6))
        document.state.watch_part(lambda state: state.template, self._start_from)
        document.state.watch_part(lambda state: (state.template, self._chosen()), self._show)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.StyleChange):
            self._draw_symbols()

    def _chosen(self) -> frozenset[Fraction]:
        durations = self._document.state.value.generation.durations
        return self._default if durations is None else durations

    def _start_from(self, template: Template | None) -> None:
        if not template:
            return
        self._default = default_durations(template.melody)
        if self._buttons.keys() == USUAL_DURATIONS | self._default:
            return
        while self._buttons:
            old = self._buttons.popitem()[1]
            old.hide()
            old.deleteLater()
        before: QWidget = self._reset
        for place, duration in enumerate(sorted(USUAL_DURATIONS | self._default)):
            button = self._buttons[duration] = styled(QToolButton(), "symbol")
            rename(button, duration_name(duration))
            button.setCheckable(True)
            button.setIconSize(QSize(28, 28))
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            button.clicked.connect(lambda _, value=duration: self._set(self._chosen() ^ {value}))
            self._grid.addWidget(button, *divmod(place, SYMBOLS_IN_A_ROW))
            self.setTabOrder(before, button)
            before = button
        self._draw_symbols()

    def _draw_symbols(self) -> None:
        ink = self.palette().color(QPalette.ColorGroup.Active, QPalette.ColorRole.ButtonText)
        for duration, button in self._buttons.items():
            button.setIcon(duration_icon(duration, ink))

    def _show(self, _: object) -> None:
        chosen = self._chosen()
        for duration, button in self._buttons.items():
            button.setChecked(duration in chosen)
        self._reset.setEnabled(chosen != self._default)

    def _set(self, durations: frozenset[Fraction]) -> None:
        edited = None if durations == self._default else durations
        self._document.steer(self.tr("Change Durations"), durations=edited)
