"""Step entry from a MIDI keyboard, and the menu in which it is chosen."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMenu, QWidgetAction

from ...core.messages import DoinuError, Message, message
from ...core.music.spelling import spell
from ..sentences import say
from ..widgets.actions import add_action
from ..widgets.controls import label
from ..workspace import Workspace
from .entry import NoteEntry

if TYPE_CHECKING:
    from ...core.sound.midi_input import MidiInput

POLL_MS = 10
EXPLANATION_WIDTH = 300  # pixels


class MidiMenu(QMenu):
    def __init__(self, work: Workspace, entry: NoteEntry, parent: QMenu) -> None:
        super().__init__(parent)
        self._work, self._entry = work, entry
        self._input: MidiInput | None = None
        self._timer = QTimer(self, interval=POLL_MS)
        self._timer.timeout.connect(self._listen)
        self.setTitle(self.tr("&MIDI Keyboard"))
        self.aboutToShow.connect(self._list_ports)
        work.closing.append(self._disconnect)

    def _list_ports(self) -> None:
        from ...core.sound.midi_input import list_inputs  # rtmidi loads when it is first needed

        self.clear()
        try:
            ports = list_inputs()
        except DoinuError as error:
            self._explain(error.message)
            return
        if not ports:
            self._explain(message("no-midi-input"))
            return
        chosen = self._input.name if self._input else None
        for port in (None, *ports):
            text = port.replace("&", "&&") if port else self.tr("None")
            action = add_action(self, text, partial(self._connect, port))
            action.setCheckable(True)
            action.setChecked(port == chosen)

    def _explain(self, why: Message) -> None:
        text = label(say(why), wrap=True)
        text.setMargin(8)
        text.setFixedSize(EXPLANATION_WIDTH, text.heightForWidth(EXPLANATION_WIDTH))
        item = QWidgetAction(self)
        item.setText(text.text())
        item.setDefaultWidget(text)
        self.addAction(item)

    def _connect(self, port: str | None) -> None:
        from ...core.sound.midi_input import MidiInput

        self._disconnect()
        if port is None:
            return
        try:
            self._input = MidiInput(port)
        except DoinuError as error:
            self._work.editor.refuse(say(error.message))
            return
        self._work.editor.refuse("")
        self._timer.start()
        self._entry.start()

    def _disconnect(self) -> None:
        self._timer.stop()
        if self._input:
            self._input.close()
            self._input = None

    def _listen(self) -> None:
        assert self._input
        try:
            struck = self._input.poll()
        except DoinuError as error:
            self._disconnect()
            self._work.editor.refuse(say(error.message))
            return
        playback = self._work.playback
        # What Doinu sends to the keyboard's own device may come back, and would never stop.
        sounds = not self._input.shares_device_with(playback.settings.port)
        if playback.is_playing or QApplication.activeModalWidget():
            return
        for midi in struck:
            if self._entry.is_on:
                self._entry.enter_played(midi, sounds=sounds)
            elif sounds:
                playback.sound(spell(midi, self._work.editor.melody.key))
