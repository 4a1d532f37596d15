"""The dialogs for the title, key, metre, upbeat and tempo of the template, or of a new one."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QLineEdit, QWidget

from ...core.editing import signatures
from ...core.editing.edit import Edit
from ...core.editing.places import bar_start
from ...core.editing.text import with_title
from ...core.music.key import Key
from ...core.music.melody import DEFAULT_TEMPO, Melody
from ...core.music.meter import Meter
from ...core.music.timeline import change_at
from ..transport import FASTEST, SLOWEST
from ..widgets.choice import Choice
from ..widgets.controls import label, spin_box
from .editor import Editor
from .fields import FormDialog, KeyField, MeterField, UpbeatField

NEW_BARS, MOST_NEW_BARS = 8, 500


class _FactsDialog(FormDialog):
    def __init__(self, title: str, parent: QWidget) -> None:
        super().__init__(title, parent)
        self._title = QLineEdit(placeholderText=self.tr("Untitled"))
        self._title.setAccessibleName(self.tr("Title"))
        self._key, self._upbeat = KeyField(), UpbeatField()
        self._meter = MeterField(self._upbeat.fit)
        self._tempo = spin_box(self.tr("Tempo"), SLOWEST, FASTEST, lambda _: None)
        self._tempo.setSuffix(self.tr(" quarter notes a minute"))
        self.add_row(self.tr("Title"), self._title)

    def _add_facts(self) -> None:
        self.add_row(self.tr("Key"), self._key)
        self.add_row(self.tr("Metre"), self._meter)
        self.add_row(self.tr("Upbeat"), self._upbeat)
        self.add_row(self.tr("Tempo"), self._tempo)

    def _show(self, key: Key, meter: Meter, upbeat: Fraction, tempo: float) -> None:
        self._key.show_key(key)
        self._meter.show_meter(meter)
        self._upbeat.show_upbeat(upbeat, meter)
        self._tempo.setRange(min(SLOWEST, max(round(tempo), 1)), max(FASTEST, round(tempo)))
        self._tempo.setValue(round(tempo))

    @property
    def _name(self) -> str:
        return self._title.text().strip() or self._title.placeholderText()


class NewDialog(_FactsDialog):
    def __init__(self, adopt: Callable[[Melody], object], parent: QWidget) -> None:
        super().__init__(QCoreApplication.translate("NewDialog", "New Melody"), parent)
        self._adopt = adopt
        self._bars = spin_box(self.tr("Bars"), 1, MOST_NEW_BARS, lambda _: None)
        self._bars.setValue(NEW_BARS)
        self._add_facts()
        self.add_row(self.tr("Bars"), self._bars)
        self.finish(self.tr("Create"), label(self.tr("More bars are added as you write."), "quiet"))
        self._show(Key(), Meter(), Fraction(0), DEFAULT_TEMPO)
        self.accepted.connect(self._create)

    def _create(self) -> None:
        facts = self._key.key, self._meter.meter, self._tempo.value(), self._upbeat.length
        melody = signatures.empty_melody(*facts, self._bars.value(), "")
        self._adopt(with_title(melody, self._name).melody)


class PropertiesDialog(_FactsDialog):
    def __init__(self, editor: Editor, parent: QWidget) -> None:
        title = QCoreApplication.translate("PropertiesDialog", "Title, Key and Metre")
        super().__init__(title, parent)
        self._editor, self._melody = editor, editor.melody
        melody, time = self._melody, editor.time
        self._title.setText(melody.title)
        self._title.selectAll()
        if time is not None and (start := bar_start(melody, time)) > melody.start:
            scopes = {
                melody.start: self.tr("The whole tune"),
                start: self.tr("From the selected bar to the next change"),
            }
            self.add_row(self.tr("Apply to"), Choice(self.tr("Apply to"), scopes, self._show_at))
        self._add_facts()
        notes = [self.tr("The notes stay as they sound. To move them, use Transpose.")]
        if melody.keys[0].guessed or melody.meters[0].guessed:
            notes.append(self.tr("OK also confirms what Doinu guessed."))
        self.finish(self.tr("OK"), label(" ".join(notes), "quiet", wrap=True))
        self._show_at(melody.start)

    def act(self) -> None:
        melody = with_title(self._melody, self._name).melody
        time, is_whole = self._time, self._time == melody.start
        # Only what the user changed, or a tune's later changes would go with a new title.
        if self._key.key != melody.key_at(time):
            melody = signatures.with_key(melody, self._key.key, time, throughout=is_whole).melody
        if self._tempo.value() != round(change_at(melody.tempos, time).value):
            tempo = self._tempo.value()
            melody = signatures.with_tempo(melody, tempo, time, throughout=is_whole).melody
        if (meter := self._meter.meter) != melody.place_in_bar(time)[0]:
            melody = signatures.with_meter(melody, meter, time, throughout=is_whole).melody
        if is_whole:
            if self._upbeat.length != signatures.upbeat_of(melody):
                melody = signatures.with_upbeat(melody, self._upbeat.length, throughout=True).melody
            melody = _confirmed(melody)
        self._editor.apply(self.tr("Change Properties"), Edit(melody), confirms=is_whole)

    def _show_at(self, time: Fraction) -> None:
        self._time, melody = time, self._melody
        meter, tempo = melody.place_in_bar(time)[0], change_at(melody.tempos, time).value
        self._show(melody.key_at(time), meter, signatures.upbeat_of(melody), tempo)
        self.form.setRowVisible(self._upbeat, time == melody.start)


def _confirmed(melody: Melody) -> Melody:
    return replace(
        melody,
        keys=tuple(replace(change, guessed=False) for change in melody.keys),
        meters=tuple(replace(change, guessed=False) for change in melody.meters),
    )
