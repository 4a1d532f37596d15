"""The fields of a search."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QSpinBox, QWidget

from ...core.library.catalogue import Catalogue, Query
from ...core.library.sources import Collection
from ...core.music.key import Mode
from ...core.music.meter import Meter
from ..names import meter_name, mode_name
from ..widgets.choice import Choice
from ..widgets.controls import STRETCH, column, label, link_button, row, spin_box

MOST_NOTES = 99_999
MODES = (Mode.MAJOR, Mode.MINOR, *(mode for mode in Mode if mode not in (Mode.MAJOR, Mode.MINOR)))


class Filters(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.query = Query()
        self._offered: object = None
        self.text = self._field(self.tr("Search"), self.tr("Title, type or composer"), "text")
        self._origin = self._field(self.tr("Origin"), self.tr("Country or region"), "origin")
        self._collections = Choice[Collection | None](
            self.tr("Collection"), {}, lambda each: self._change(collection=each)
        )
        self._meters = Choice[Meter | None](self.tr("Metre"), {}, lambda m: self._change(meter=m))
        modes = {None: self.tr("Any mode")} | {mode: mode_name(mode) for mode in MODES}
        self._modes = Choice(self.tr("Mode"), modes, lambda mode: self._change(mode=mode))
        self._least = self._count(self.tr("Fewest notes"), "least_notes")
        self._most = self._count(self.tr("Most notes"), "most_notes")
        self._clear = link_button(self.tr("Clear"), self.tr("Clear the search"), self.clear)
        self._clear.setEnabled(False)
        for box, characters in ((self._collections, 22), (self._meters, 9)):
            box.setSizeAdjustPolicy(
                QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
            )
            box.setMinimumContentsLength(characters)
        words = row(self.text, self._origin)
        words.setStretchFactor(self.text, 2)
        words.setStretchFactor(self._origin, 1)
        notes = label(self.tr("Notes from"), "quiet"), self._least
        limit = label(self.tr("to"), "quiet"), self._most
        choices = self._collections, self._meters, self._modes
        self.setLayout(column(words, row(*choices, *notes, *limit, STRETCH, self._clear)))

    def offer(self, catalogue: Catalogue) -> None:
        offered = catalogue.collections, catalogue.meters
        if offered == self._offered:
            return
        self._offered = offered
        if self.query.collection not in (None, *catalogue.collections):
            self._change(collection=None)
        names = {each: each.name for each in catalogue.collections}
        self._collections.offer({None: self.tr("All collections")} | names)
        self._collections.choose(self.query.collection)
        meters = {*catalogue.meters, *filter(None, [self.query.meter])}
        in_order = sorted(meters, key=lambda meter: (meter.is_free, meter.unit, meter.count))
        self._meters.offer({None: self.tr("Any metre")} | {m: meter_name(m) for m in in_order})
        self._meters.choose(self.query.meter)

    def clear(self) -> None:
        self.text.setFocus()
        self.text.clear()
        self._origin.clear()
        self._least.setValue(0)
        self._most.setValue(0)
        for box in (self._collections, self._meters, self._modes):
            box.setCurrentIndex(0)
        self._change(collection=None, meter=None, mode=None)

    def _field(self, name: str, hint: str, field: str) -> QLineEdit:
        edit = QLineEdit(placeholderText=hint)
        edit.setAccessibleName(name)
        edit.textChanged.connect(lambda text: self._change(**{field: text}))
        return edit

    def _count(self, name: str, field: str) -> QSpinBox:
        box = spin_box(name, 0, MOST_NOTES, lambda count: self._change(**{field: count or None}))
        box.setSpecialValueText(self.tr("any"))
        box.setSingleStep(10)
        return box

    def _change(self, **fields: Any) -> None:
        self.query = replace(self.query, **fields)
        self._clear.setEnabled(self.query != Query())
        self.changed.emit()
