"""The toolbar's section for playing: Play, Stop, Loop, the tempo and the Sound menu."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QToolBar, QToolButton, QWidget

from ..core.music.melody import Melody
from .icons import icon
from .playback import Playback
from .remembered import keep_checked
from .sound_menu import SoundMenu
from .widgets.controls import holding, label, row, spin_box

SLOWEST, FASTEST = 20, 400


class Transport(QToolBar):
    play_requested = Signal()

    def __init__(self, playback: Playback, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._playback = playback
        self._written_tempo: int | None = None
        self._tempo_is_overridden = False
        self._can_play = False
        self.setObjectName("transport")
        self.setWindowTitle(self.tr("Playback"))
        self.setMovable(False)
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self._add_actions()
        self._add_tempo()
        self._add_sound_menu()
        playback.playing_changed.connect(self._show_state)
        self.set_melody(None)

    def set_melody(self, melody: Melody | None) -> None:
        """Show its tempo. The user's own tempo outlasts a move to a variation at the same one."""
        self._can_play = bool(melody and melody.notes)
        self._show_state()
        if melody is None or round(melody.tempo) == self._written_tempo:
            return
        written = self._written_tempo = round(melody.tempo)
        with QSignalBlocker(self.tempo_box):
            self.tempo_box.setRange(min(SLOWEST, max(written, 1)), max(FASTEST, written))
            self.tempo_box.setValue(written)
        self.tempo_box.setToolTip(
            self.tr("Tempo, in quarter notes a minute. The melody's own is {}.").format(written)
        )
        if self._tempo_is_overridden:
            self._set_tempo(written)

    def _add_actions(self) -> None:
        self.play_action = self._action("play", self.tr("&Play"), self.tr("Play or stop"), "Space")
        self.play_action.setCheckable(True)
        self.play_action.triggered.connect(self._toggle)
        self.stop_action = self._action("stop", self.tr("&Stop"), self.tr("Stop playing"), "Ctrl+.")
        self.stop_action.triggered.connect(self._playback.stop)
        self.loop_action = self._action(
            "loop",
            self.tr("&Loop"),
            self.tr("Repeat the melody or pattern until stopped"),
            "Ctrl+L",
        )
        self.loop_action.setCheckable(True)
        self.loop_action.toggled.connect(lambda on: self._playback.change(loop=on))
        self.count_in_action = QAction(icon("metronome"), self.tr("&Count in"), self)
        self.count_in_action.setToolTip(self.tr("Tap out a bar before the first note"))
        self.count_in_action.setCheckable(True)
        self.count_in_action.toggled.connect(lambda on: self._playback.change(count_in=on))
        keep_checked(self.count_in_action, "sound/count-in")

    def _action(self, icon_name: str, text: str, tip: str, keys: str) -> QAction:
        action = QAction(icon(icon_name), text, self)
        action.setShortcut(QKeySequence(keys))
        action.setAutoRepeat(False)
        shown = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip(f"{tip} ({shown})")
        self.addAction(action)
        self.widgetForAction(action).setAccessibleName(action.iconText())
        return action

    def _add_tempo(self) -> None:
        self.tempo_box = spin_box(self.tr("Tempo"), SLOWEST, FASTEST, self._set_tempo)
        self.tempo_box.setSingleStep(4)
        self.tempo_box.setKeyboardTracking(False)  # or typing 200 would pass through 20
        caption = label(self.tr("Tempo"), "quiet")
        caption.setBuddy(self.tempo_box)
        self.addWidget(holding(row(caption, self.tempo_box, spacing=6, margins=(6, 0))))

    def _add_sound_menu(self) -> None:
        self.sound_menu = SoundMenu(self._playback, self.count_in_action, self)
        action = self.sound_menu.menuAction()
        action.setIcon(icon("sound"))
        action.setToolTip(self.tr("Output, instrument, transposition and count-in"))
        self.addAction(action)
        button = self.widgetForAction(action)
        assert isinstance(button, QToolButton)
        button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        button.setAccessibleName(action.iconText())
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # it has no shortcut, and is in no menu

    def _toggle(self) -> None:
        if self._playback.is_playing:
            self._playback.stop()
        else:
            self.tempo_box.interpretText()  # a tempo that was typed without Enter
            self.play_requested.emit()
        self._show_state()

    def _set_tempo(self, tempo: int) -> None:
        self._tempo_is_overridden = tempo != self._written_tempo
        self._playback.change(tempo=float(tempo) if self._tempo_is_overridden else None)

    def _show_state(self) -> None:
        playing = self._playback.is_playing
        self.play_action.setChecked(playing)
        self.play_action.setEnabled(self._can_play or playing)
        self.stop_action.setEnabled(playing)
        self.tempo_box.setEnabled(self._can_play)
