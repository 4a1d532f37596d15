"""The frame of the editing dialogs, and their fields for a key, a metre and an upbeat."""

from collections.abc import Callable
from fractions import Fraction
from math import ceil

from PySide6.QtCore import QCoreApplication, Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QWidget

from ...core.messages import DoinuError
from ...core.music.key import Key, Mode
from ...core.music.meter import FREE_METER, Meter
from ...core.music.pitch import alter_of
from ...core.notation.values import value_of
from ..names import MODES, duration_name, meter_name, mode_name, tonic_name
from ..sentences import say
from ..widgets.choice import Choice
from ..widgets.controls import column, holding, label, row, show_value, spin_box
from ..widgets.notice import Notice

WIDTH = 440  # pixels
SIGNATURES = range(-7, 8)
USUAL_METERS = (
    *(Meter(count, 4) for count in (2, 3, 4, 5, 6)),
    *(Meter(count, 2) for count in (2, 3)),
    *(Meter(count, 8) for count in (3, 5, 6, 7, 9, 12)),
    FREE_METER,
)
UNITS, MOST_BEATS = (1, 2, 4, 8, 16, 32), 32
UPBEAT_STEP = Fraction(1, 4)


class FormDialog(QDialog):
    def __init__(self, title: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(WIDTH)
        self.form = QFormLayout(verticalSpacing=8, horizontalSpacing=12)
        self.form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._problem = Notice("alarm")

    def add_row(self, name: str, field: QWidget) -> None:
        self.form.addRow(label(name), field)

    def finish(self, verb: str, remark: QWidget) -> None:
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole).setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.setLayout(
            column(self.form, remark, self._problem, buttons, spacing=12, margins=(18, 16))
        )

    def act(self) -> None:
        """If it raises, the dialog says why and stays open."""

    def accept(self) -> None:
        try:
            self.act()
        except DoinuError as error:
            self._problem.tell(say(error.message))
        else:
            super().accept()


class KeyField(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.key = Key()
        self._tonic = Choice[Key](self.tr("Tonic"), {}, self.show_key)
        self._mode = Choice(self.tr("Mode"), {m: mode_name(m) for m in MODES}, self._set_mode)
        self.setLayout(row(self._tonic, self._mode))

    def show_key(self, key: Key) -> None:
        self.key = key
        keys = {key, *(Key.of_signature(signature, key.mode) for signature in SIGNATURES)}
        # From C to B, and each plain letter first, so that typing G doesn't give G♭.
        in_order = sorted(keys, key=lambda k: (4 * k.tonic % 7, abs(alter_of(k.tonic)), k.tonic))
        self._tonic.offer({each: self._name(each) for each in in_order})
        self._tonic.choose(key)
        self._mode.choose(key.mode)

    def _name(self, key: Key) -> str:
        signs = f"{abs(key.signature)}{'♯' if key.signature > 0 else '♭'}"
        return f"{tonic_name(key)}  ({signs})" if key.signature else tonic_name(key)

    def _set_mode(self, mode: Mode) -> None:
        key = Key(self.key.tonic, mode)
        is_writable = key.signature in SIGNATURES
        self.show_key(key if is_writable else Key.of_pitch_class(key.tonic_pitch_class, mode))


class MeterField(QWidget):
    """A usual metre from the list, or any other by its two numbers."""

    def __init__(self, on_change: Callable[[Meter], object]) -> None:
        super().__init__()
        self.meter = Meter()
        self._on_change = on_change
        usual: dict[Meter | None, str] = {meter: meter_name(meter) for meter in USUAL_METERS}
        usual[None] = self.tr("other")
        self._usual = Choice(self.tr("Metre"), usual, self._choose)
        self._count = spin_box(
            self.tr("Beats in a bar"), 1, MOST_BEATS, lambda n: self._set(Meter(n, self.meter.unit))
        )
        self._unit = Choice(
            self.tr("Beat"),
            {unit: str(unit) for unit in UNITS},
            lambda unit: self._set(Meter(self._count.value(), unit)),
        )
        self._numbers = holding(row(self._count, label("/"), self._unit))
        self.setLayout(row(self._usual, self._numbers))

    def show_meter(self, meter: Meter) -> None:
        plain = Meter(meter.count, meter.unit)
        self.meter = meter
        self._usual.choose(plain if plain in USUAL_METERS else None)
        self._numbers.setVisible(plain not in USUAL_METERS)
        show_value(self._count, meter.count)
        self._unit.choose(meter.unit)

    def _choose(self, meter: Meter | None) -> None:
        if meter:
            self.show_meter(meter)
        self._numbers.setVisible(meter is None)
        self._set(meter or Meter(self._count.value(), self.meter.unit))

    def _set(self, meter: Meter) -> None:
        self.meter = meter
        self._on_change(meter)


class UpbeatField(Choice[Fraction]):
    def __init__(self) -> None:
        name = QCoreApplication.translate("UpbeatField", "Upbeat")
        super().__init__(name, {}, lambda length: setattr(self, "length", length))
        self.length = Fraction(0)

    def show_upbeat(self, length: Fraction, meter: Meter) -> None:
        self.length = length
        self.fit(meter)

    def fit(self, meter: Meter) -> None:
        """Offer the lengths that are shorter than its bar."""
        self.length = self.length % meter.bar_length if meter.bar_length else Fraction(0)
        steps = range(ceil(meter.bar_length / UPBEAT_STEP))
        lengths = sorted({self.length, *(step * UPBEAT_STEP for step in steps)})
        self.offer({length: self._name(length) for length in lengths})
        self.choose(self.length)
        self.setEnabled(not meter.is_free)

    def _name(self, length: Fraction) -> str:
        if not length:
            return self.tr("None")
        units = {2: self.tr("{count} eighth notes"), 4: self.tr("{count} sixteenth notes")}
        if value_of(length) or length.denominator not in units:
            return duration_name(length)
        return units[length.denominator].format(count=length.numerator)
