"""The Sound drop-down: a small form that stays open while its settings are tried by ear."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QShowEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QMenu, QWidget, QWidgetAction

from .playback import Playback
from .sentences import say
from .widgets.controls import label, spin_box

if TYPE_CHECKING:
    from ..core.sound.protocol import Outputs

WIDEST_TRANSPOSITION = 24
OUTPUT_CHARACTERS = 26


class SoundMenu(QMenu):
    """The form is made when the menu first opens."""

    def __init__(self, playback: Playback, count_in: QAction, parent: QWidget) -> None:
        super().__init__(parent)
        self._playback = playback
        self._count_in = count_in
        self.form: SoundForm | None = None
        self.setTitle(self.tr("Sound"))
        self.aboutToShow.connect(self._refresh)

    def focusNextPrevChild(self, forward: bool) -> bool:
        # A menu would make Tab move between its items, and the form is a single one.
        return QWidget.focusNextPrevChild(self, forward)

    def _refresh(self) -> None:
        if self.form is None:
            self.form = SoundForm(self._playback, self._count_in)
            item = QWidgetAction(self)
            item.setDefaultWidget(self.form)
            self.addAction(item)
            # A menu measures an item again only when told that it has changed.
            self._playback.outputs_listed.connect(lambda: self._measure_again(item))
        self._playback.list_outputs()

    def _measure_again(self, item: QAction) -> None:
        item.setText("" if item.text() else self.title())


class SoundForm(QWidget):
    def __init__(self, playback: Playback, count_in: QAction) -> None:
        super().__init__()
        self._playback = playback
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)  # or a stray click closes it
        self._form = QFormLayout(self)
        self._form.setSpacing(8)
        self._add_output()
        self._add_instrument()
        self._add_transposition()
        self._add_count_in(count_in)
        self.notice = label(role="quiet", wrap=True)
        self._form.addRow(self.notice)
        self._form.setRowVisible(self.notice, False)
        playback.outputs_listed.connect(self._show_outputs)

    def showEvent(self, event: QShowEvent) -> None:
        self.output_box.setFocus()

    def _add_row(self, name: str, control: QWidget, tip: str) -> None:
        control.setAccessibleName(name)
        control.setToolTip(tip)
        self._form.addRow(name, control)

    def _add_output(self) -> None:
        box = self.output_box = QComboBox()
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        box.setMinimumContentsLength(OUTPUT_CHARACTERS)
        self._list_ports(())
        box.activated.connect(lambda: self._playback.choose_port(box.currentData()))
        self._add_row(self.tr("Output"), box, self.tr("The built-in synthesiser or a MIDI port"))

    def _add_instrument(self) -> None:
        from ..core.sound.instruments import Instrument

        names = {
            Instrument.PIANO: self.tr("Piano"),
            Instrument.GUITAR: self.tr("Guitar"),
            Instrument.MARIMBA: self.tr("Marimba"),
            Instrument.ACCORDION: self.tr("Accordion"),
            Instrument.ORGAN: self.tr("Organ"),
            Instrument.FLUTE: self.tr("Flute"),
            Instrument.CLARINET: self.tr("Clarinet"),
        }
        box = self.instrument_box = QComboBox()
        for instrument, name in names.items():
            box.addItem(name, instrument)
        box.setCurrentText(names[self._playback.settings.instrument])
        box.currentIndexChanged.connect(lambda: self._playback.choose_instrument(box.currentData()))
        self._add_row(self.tr("Instrument"), box, self.tr("The instrument that plays the melody"))

    def _add_transposition(self) -> None:
        name, widest = self.tr("Transpose"), WIDEST_TRANSPOSITION
        box = self.transposition_box = spin_box(name, -widest, widest, self._transpose)
        box.setValue(self._playback.settings.transposition)
        self._transpose(box.value())
        self._add_row(name, box, self.tr("Play higher or lower. The score stays as it is."))

    def _transpose(self, semitones: int) -> None:
        self._playback.change(transposition=semitones)
        unit = self.tr(" semitone") if abs(semitones) == 1 else self.tr(" semitones")
        self.transposition_box.setSuffix(unit)

    def _add_count_in(self, action: QAction) -> None:
        box = self.count_in_box = QCheckBox(action.text())
        box.setToolTip(action.toolTip())
        box.setChecked(action.isChecked())
        box.toggled.connect(action.setChecked)
        action.toggled.connect(box.setChecked)
        self._form.addRow("", box)

    def _list_ports(self, ports: tuple[str, ...]) -> None:
        box, chosen = self.output_box, self._playback.settings.port
        box.clear()
        box.addItem(self.tr("Built-in synthesiser"), None)
        for port in ports:
            box.addItem(port, port)
        if chosen is not None:
            if chosen not in ports:
                box.addItem(self.tr("{} (disconnected)").format(chosen), chosen)
            box.setCurrentIndex(box.findData(chosen))
        # Ports' names are long, and often differ only at the end.
        box.view().setMinimumWidth(box.view().sizeHintForColumn(0))

    def _show_outputs(self, outputs: "Outputs") -> None:
        self._list_ports(outputs.ports)
        self.notice.setText(say(outputs.problem) if outputs.problem else "")
        self._form.setRowVisible(self.notice, outputs.problem is not None)
