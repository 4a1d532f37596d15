"""One variation: its name, its closeness and typicality, and what can be done with it."""

from bisect import bisect

from PySide6.QtCore import QCoreApplication, Qt
from PySide6.QtWidgets import QLineEdit, QProgressBar, QWidget

from ..icons import icon
from ..state import State, Take
from ..take_actions import SWITCH_KEY
from ..widgets.controls import (
    STRETCH,
    column,
    holding,
    icon_button,
    label,
    plain_tip,
    row,
    styled,
    text_button,
)
from ..widgets.elided import ElidedLabel
from ..workspace import Workspace
from .tune_card import TuneCard

LONGEST_NAME = 80
NAME_WIDTHS = (96, 200)  # pixels
# Mean bits a note: the ends of the meter, and the steps between its words.
MOST_TYPICAL, LEAST_TYPICAL = 1.5, 6.0
TYPICALITY_STEPS = (2.75, 3.5, 4.25)


class VariationCard(TuneCard):
    def __init__(self, work: Workspace, take: Take) -> None:
        name = QCoreApplication.translate("VariationCard", "variation {number}")
        super().__init__(work, name.format(number=take.number))
        self._take = take
        document = work.document
        self._title = self._name_field()
        self._closeness, typicality = _Meter(self.tr("Closeness")), self._typicality()
        saved = label(role="quiet")
        self._comparison: QWidget | None = None
        self._differences = ElidedLabel("quiet")
        self._meters = holding(row(self._closeness, typicality, spacing=14))
        self._facts = row(self._meters, saved, spacing=14)
        # The score is as wide as the template's, so that their lines can break alike.
        header = row(self._title, self._facts, STRETCH, self._buttons(), spacing=8, margins=(6, 0))
        self.setLayout(column(header, self.score, spacing=0, margins=(6, 5)))
        self.show_tune(take)
        self.show_structure(take.structure)
        watch = document.state.watch_part
        watch(lambda state: state.names.get(take, ""), self._show_name, owner=self)
        watch(lambda state: take in state.kept, self._show_kept, owner=self)
        watch(self._changed_count, self._show_closeness, owner=self)
        document.compared.watch_part(self._is_mine, self._show_compared, owner=self)
        document.renaming.watch_part(self._is_mine, self._start_renaming, owner=self)
        document.saved.watch_part(
            lambda tunes: self.tr("Saved") if take in tunes else "", saved.setText, owner=self
        )

    def unlock_text(self, count: int) -> str:
        """The words would crowd out the meters."""
        return str(count)

    def _name_field(self) -> QLineEdit:
        field = styled(QLineEdit(), "name")
        field.setAccessibleName(self.tr("Name"))
        field.setToolTip(self.tr("Click to name this variation"))
        field.setPlaceholderText(self.tr("Variation {number}").format(number=self._take.number))
        field.setMaxLength(LONGEST_NAME)
        field.setFocusPolicy(Qt.FocusPolicy.ClickFocus)  # or Space might type instead of playing
        field.textEdited.connect(lambda text: self._work.keeper.name(self._take, text))
        field.returnPressed.connect(self.score.setFocus)
        field.editingFinished.connect(self._document.end_gesture)
        field.editingFinished.connect(lambda: field.setCursorPosition(0))
        return field

    def _buttons(self) -> QWidget:
        work, take = self._work, self._take
        self._keep = text_button(
            "keep",
            self.tr("Keep"),
            self.tr("A kept variation stays when you generate again"),
            lambda: work.keeper.toggle_kept(take),
        )
        more = text_button(
            "similar",
            self.tr("More like this"),
            self.tr("Keep this variation, and generate a batch that stays close to it"),
            lambda: work.generator.more_like(take),
        )
        self._compare = text_button(
            "compare",
            self.tr("Compare"),
            self.tr("Ring the notes that differ from the template's, and hear both"),
            lambda: work.document.toggle_compared(take),
        )
        promote = icon_button(
            "promote", self.tr("Make it the template"), lambda: work.keeper.make_template(take)
        )
        for button in (self._keep, self._compare):
            button.setCheckable(True)
        return holding(
            row(
                self.unlock_button,
                self._keep,
                more,
                self._compare,
                promote,
                self.buttons,
                spacing=2,
            )
        )

    def _typicality(self) -> "_Meter":
        bits = self._take.variation.bits
        words = (
            self.tr("very typical"),
            self.tr("typical"),
            self.tr("less typical"),
            self.tr("unusual"),
        )
        tip = self.tr(
            "Typicality: how well the style foresees these notes. "
            "Their mean surprise is {bits:.2f} bits."
        )
        meter = _Meter(self.tr("Typicality"))
        share = (LEAST_TYPICAL - bits) / (LEAST_TYPICAL - MOST_TYPICAL)
        meter.tell(share, words[bisect(TYPICALITY_STEPS, bits)], tip.format(bits=bits))
        return meter

    def _changed_count(self, state: State) -> int:
        return len(state.changes_in(self._take)) if self._take in state.takes else 0

    def _show_closeness(self, changed: int) -> None:
        count = len(self._take.melody.notes)
        share = 1 - changed / count
        tip = self.tr("Closeness: {same} of its {count} notes are as in the template.")
        text = self.tr("{share:.0%} unchanged").format(share=share)
        self._closeness.tell(share, text, tip.format(same=count - changed, count=count))
        ringed = self.tr("{changed} of {count} notes differ")
        self._differences.setText(ringed.format(changed=changed, count=count))

    def _show_name(self, name: str) -> None:
        if name != self._title.text().strip():
            self._title.setText(name)
            self._title.setCursorPosition(0)
        least, most = NAME_WIDTHS
        wanted = self._title.fontMetrics().horizontalAdvance(name) * 11 // 10 + 24
        self._title.setFixedWidth(min(max(wanted, least), most))

    def _start_renaming(self, is_asked: bool) -> None:
        if is_asked:
            self._title.setFocus()
            self._title.selectAll()
            self._document.renaming.set(None)

    def _show_kept(self, is_kept: bool) -> None:
        self._keep.setChecked(is_kept)
        self._keep.setIcon(icon("kept" if is_kept else "keep"))

    def _show_compared(self, is_compared: bool) -> None:
        self._compare.setChecked(is_compared)
        # In the meters' place: on a low screen, a row of its own would cut the staff.
        self._meters.setHidden(is_compared)
        if is_compared and self._comparison is None:
            switch = text_button(
                "play",
                self.tr("Switch A/B"),
                self.tr("Play this variation, then swap it and the template at the same note"),
                lambda: self._work.performer.switch(self._take),
            )
            key = ElidedLabel("quiet")
            key.setText(self.tr("or press {key}").format(key=SWITCH_KEY))
            self._comparison = holding(row(self._differences, switch, key))
            self._facts.insertWidget(0, self._comparison)
        if self._comparison:
            self._comparison.setVisible(is_compared)


class _Meter(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._bar = QProgressBar(textVisible=False)
        self._bar.setAccessibleName(name)
        self._bar.setFixedWidth(32)
        self._text = ElidedLabel("quiet")
        self.setLayout(row(self._bar, self._text, spacing=6))

    def tell(self, share: float, text: str, tip: str) -> None:
        self._bar.setValue(round(100 * min(max(share, 0), 1)))
        self._text.setText(text)
        for part in (self._bar, self._text):
            part.setToolTip(plain_tip(tip))
