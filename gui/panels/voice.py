"""What suits a singer: the key, the range and the largest leap, and the pitches in force."""

from PySide6.QtWidgets import QFormLayout, QWidget

from ...core.music.key import Key, Mode
from ...core.music.spelling import spell
from ..document import Document
from ..names import MODES, leap_names, mode_name, pitch_name, tonic_name, voice_names
from ..state import State
from ..widgets.choice import Choice
from ..widgets.controls import column, holding, label, row
from .vocabularies import PitchVocabulary

Range = tuple[int, int]
SINGABLE = range(36, 97)  # C2 to C7
CUSTOM = (0, 0)  # stands for any range that is no voice's


class VoicePanel(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._tonic = Choice[int](self.tr("Key"), {}, self._set_tonic)
        self._mode = Choice(self.tr("Mode"), {m: mode_name(m) for m in MODES}, self._set_mode)
        voices: dict[Range | None, str] = {None: self.tr("The template's")}
        for (low, high), name in voice_names().items():
            voices[low, high] = f"{name}, {_name(low)}–{_name(high)}"
        voices[CUSTOM] = self.tr("Custom")
        self._voice = Choice(self.tr("Singer's range"), voices, self._set_voice)
        notes = {pitch: _name(pitch) for pitch in reversed(SINGABLE)}
        self._lowest = Choice(self.tr("Lowest note"), notes, self._set_lowest)
        self._highest = Choice(self.tr("Highest note"), notes, self._set_highest)
        leaps: dict[int | None, str] = {None: self.tr("Any")}
        leaps.update(leap_names().items())
        leap = Choice(
            self.tr("Largest leap"),
            leaps,
            lambda size: document.steer(self.tr("Change Largest Leap"), largest_leap=size),
        )
        ends = row(self._lowest, label(self.tr("to"), "quiet"), self._highest, spacing=6)
        key = row(self._tonic, self._mode, spacing=6)
        for layout, stretches in ((ends, (1, 0, 1)), (key, (1, 2))):
            for place, stretch in enumerate(stretches):
                layout.setStretch(place, stretch)
        self._ends = holding(ends)
        self._form = QFormLayout(verticalSpacing=5)
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._form.addRow(self.tr("Key"), key)
        self._form.addRow(self.tr("Range"), self._voice)
        self._form.addRow("", self._ends)
        self._form.addRow(self.tr("Largest leap"), leap)
        self.setLayout(column(self._form, PitchVocabulary(document)))
        watch = document.state.watch_part
        watch(_key_in_force, self._show_key)
        watch(lambda state: state.generation.singer_range, self._show_range)
        watch(lambda state: state.generation.largest_leap, leap.choose)

    @property
    def _range(self) -> Range:
        state = self._document.state.value
        assert state.template
        pitches = [min(max(p, SINGABLE[0]), SINGABLE[-1]) for p in state.template.melody.pitches]
        return state.generation.singer_range or (min(pitches, default=60), max(pitches, default=72))

    def _show_key(self, key: Key) -> None:
        keys = {each: Key.of_pitch_class(each, key.mode) for each in range(12)}
        keys[key.tonic_pitch_class] = key
        self._tonic.offer({each: tonic_name(one) for each, one in keys.items()})
        self._tonic.choose(key.tonic_pitch_class)
        self._mode.choose(key.mode)

    def _set_tonic(self, pitch_class: int) -> None:
        self._set_key(pitch_class, _key_in_force(self._document.state.value).mode)

    def _set_mode(self, mode: Mode) -> None:
        self._set_key(_key_in_force(self._document.state.value).tonic_pitch_class, mode)

    def _set_key(self, pitch_class: int, mode: Mode) -> None:
        state = self._document.state.value
        assert state.template
        own = state.template.melody.key
        is_own = (own.tonic_pitch_class, own.mode) == (pitch_class, mode)
        key = None if is_own else Key.of_pitch_class(pitch_class, mode)
        if key != state.generation.key:  # keys picked by hand belong to the old scale
            self._document.steer(self.tr("Change Key"), key=key, pitches=None)

    def _show_range(self, singer_range: Range | None) -> None:
        is_listed = singer_range is None or singer_range in voice_names()
        self._voice.choose(singer_range if is_listed else CUSTOM)
        self._form.setRowVisible(self._ends, not is_listed)
        if singer_range:
            self._lowest.choose(singer_range[0])
            self._highest.choose(singer_range[1])

    def _set_voice(self, singer_range: Range | None) -> None:
        self._set_range(self._range if singer_range == CUSTOM else singer_range)
        if singer_range == CUSTOM:  # it starts from the range in force, which may be a voice's
            self._voice.choose(CUSTOM)
            self._form.setRowVisible(self._ends, True)

    def _set_lowest(self, pitch: int) -> None:
        self._set_range((pitch, max(pitch, self._range[1])))

    def _set_highest(self, pitch: int) -> None:
        self._set_range((min(pitch, self._range[0]), pitch))

    def _set_range(self, singer_range: Range | None) -> None:
        if singer_range != self._document.state.value.generation.singer_range:
            self._document.steer(self.tr("Change Range"), singer_range=singer_range)


def _key_in_force(state: State) -> Key:
    return state.generation.key or (state.template.melody.key if state.template else Key())


def _name(pitch: int) -> str:
    return pitch_name(spell(pitch, Key()))
