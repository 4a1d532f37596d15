"""The editing bar on the template's card."""

from fractions import Fraction

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QAction, QPalette
from PySide6.QtWidgets import QFrame, QMenu, QSizePolicy, QToolButton, QWidget

from ..icons import icon
from ..score.glyphs import duration_icon, symbol_icon
from ..widgets.actions import action_button
from ..widgets.controls import STRETCH, plain_tip, rename, row, styled
from .actions import EditActions

ICON = QSize(20, 20)
SHOWN_DURATIONS = [Fraction(2**power, 8) for power in range(6)]
# In SMuFL.
REST, ACCIDENTALS = "\ue4e5", {-1: "\ue260", 0: "\ue261", 1: "\ue262"}


class EditingBar(QFrame):
    def __init__(self, actions: EditActions, midi: QMenu) -> None:
        super().__init__()
        self._actions = actions
        self.setAccessibleName(self.tr("Editing bar"))
        drawn = {
            "note-input": actions.input,
            "tie": actions.tie,
            "insert": actions.insert,
            "delete": actions.remove,
            "add-bar": actions.add_bar,
            "phrase-end": actions.phrase_end,
            "words": actions.words,
            "transpose": actions.transpose,
            "properties": actions.properties,
            "carry": actions.carry,
        }
        for name, action in drawn.items():
            action.setIcon(icon(name))
        self._draw_symbols()
        actions.input.setIconText(self.tr("Input"))
        actions.carry.setIconText(self.tr("Carry"))
        tip = self.tr("Carry each edit to the other occurrences of its pattern")
        actions.carry.setToolTip(plain_tip(tip))
        groups = (
            [_button(actions.input, with_text=True), self._midi_button(midi)],
            [_button(actions.durations[duration]) for duration in SHOWN_DURATIONS],
            map(_button, (actions.dot, actions.tie, actions.triplet, actions.rest)),
            map(_button, actions.accidentals.values()),
            map(_button, (actions.insert, actions.remove, actions.add_bar)),
            map(_button, (actions.phrase_end, actions.words)),
            map(_button, (actions.transpose, actions.properties)),
        )
        items = [item for group in groups for item in (_divider(), *group)][1:]
        carry = _button(actions.carry, with_text=True)
        styled(self, "tools").setLayout(row(*items, STRETCH, carry, spacing=1, margins=(3, 2)))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.StyleChange):
            self._draw_symbols()

    def _midi_button(self, menu: QMenu) -> QToolButton:
        button = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        button.setMenu(menu)
        button.setIcon(icon("keyboard"))
        button.setIconSize(ICON)
        rename(button, menu.menuAction().iconText())
        return button

    def _draw_symbols(self) -> None:
        actions = self._actions
        ink = self.palette().color(QPalette.ColorGroup.Active, QPalette.ColorRole.ButtonText)
        notes = {duration: actions.durations[duration] for duration in SHOWN_DURATIONS}
        notes |= {Fraction(3, 2): actions.dot, Fraction(1, 3): actions.triplet}
        for duration, action in notes.items():
            action.setIcon(duration_icon(duration, ink))
        actions.rest.setIcon(symbol_icon(REST, ink))
        for alter, action in actions.accidentals.items():
            action.setIcon(symbol_icon(ACCIDENTALS[alter], ink))


def _button(action: QAction, *, with_text: bool = False) -> QToolButton:
    action.setIconVisibleInMenu(False)  # it would stand in the place of a tick
    button = styled(action_button(action, with_text=with_text), "tool")
    button.setIconSize(ICON)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return button


def _divider() -> QWidget:
    line = styled(QFrame(), "divider")
    line.setFixedSize(9, 18)
    return line
