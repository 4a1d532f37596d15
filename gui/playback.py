"""The player as the window sees it: signals on the window's thread.

`core.sound` is imported where it is first used, so that it costs the launch nothing.
"""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Qt, Signal

from ..core.messages import Message
from ..core.music.melody import Melody
from ..core.music.note import Note
from ..core.music.pitch import Pitch
from .remembered import recalled_text, remember

if TYPE_CHECKING:
    from ..core.sound.instruments import Instrument
    from ..core.sound.player import Player
    from ..core.sound.protocol import Report
    from ..core.sound.schedule import PlaybackSettings


SOUNDING = Fraction(3, 4)  # quarter notes at the default tempo, for a note that is tried


class Playback(QObject):
    note_reached = Signal(object)  # an index into the melody's notes, or None for no cursor
    playing_changed = Signal(bool)
    failed = Signal(object)  # a Message
    outputs_listed = Signal(object)  # Outputs
    _reported = Signal(object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._player: Player | None = None
        self._take: int | None = None
        self._has_failed = False
        self._recalled_port = recalled_text("sound/port") or None
        self._play_again: Callable[[], None] = self.stop
        self._reported.connect(self._receive, Qt.ConnectionType.QueuedConnection)

    @property
    def is_playing(self) -> bool:
        return self._take is not None

    @cached_property
    def settings(self) -> "PlaybackSettings":
        from ..core.sound.instruments import Instrument
        from ..core.sound.schedule import PlaybackSettings

        instrument = Instrument.__members__.get(recalled_text("sound/instrument"), Instrument.PIANO)
        return PlaybackSettings(instrument=instrument, port=self._recalled_port)

    def choose_port(self, port: str | None) -> None:
        self._recalled_port = None
        remember("sound/port", port or "")
        self.change(port=port)

    def choose_instrument(self, instrument: "Instrument") -> None:
        remember("sound/instrument", instrument.name)
        self.change(instrument=instrument)

    def change(self, **changes: Any) -> None:
        """Set fields of `settings`. Whatever is playing follows from where it is."""
        self.settings, self._has_failed = replace(self.settings, **changes), False
        if self._player:
            self._player.change(self.settings)

    def play(
        self, melody: Melody, start: int = 0, stop: int | None = None, *, at_once: bool = False
    ) -> None:
        """Play the notes from `start` up to `stop`, in place of whatever is playing.

        `at_once` leaves out any count-in.
        """
        span = range(len(melody.notes))[start:stop]
        if not span:
            self.stop()
            return
        was_playing, self._has_failed = self.is_playing, False
        settings = replace(self.settings, count_in=False) if at_once else self.settings
        self._play_again = partial(self.play, melody, start, stop, at_once=at_once)
        self._take = self._started().play(melody, settings, span.start, stop and span.stop)
        if was_playing:
            self.note_reached.emit(None)
        else:
            self.playing_changed.emit(True)

    def sound(self, pitch: Pitch) -> None:
        """One short note. It doesn't count as playing, and a failure goes unreported."""
        self.stop()
        if not self._has_failed:  # or each note would start the sound process again
            settings = replace(self.settings, tempo=None, count_in=False, loop=False)
            self._started().play(Melody((Note(0, SOUNDING, pitch),)), settings)

    def stop(self) -> None:
        if self._player and self.is_playing:
            self._player.stop()
            self._finish()

    def list_outputs(self) -> None:
        """`outputs_listed` brings the answer."""
        self._started().list_outputs()

    def close(self) -> None:
        """Returns once nothing sounds and every device is free."""
        self.stop()
        if self._player:
            self._player.close()

    def _started(self) -> "Player":
        from ..core.sound.player import Player

        self._player = self._player or Player(self._reported.emit)
        return self._player

    def _receive(self, report: "Report") -> None:
        from ..core.sound.protocol import Failed, Outputs

        self._has_failed |= isinstance(report, Failed)
        if isinstance(report, Outputs):
            self.outputs_listed.emit(report)
        elif isinstance(report, Failed) and self._is_about_recalled_port(report.message):
            self.change(port=None)  # for this launch only, since it may be plugged in by the next
            if self.is_playing:
                self._play_again()
        elif report.take != self._take:
            return  # about a playing that has since been stopped or replaced
        elif isinstance(report, Failed):
            self._finish()
            self.failed.emit(report.message)
        elif report.note is None:
            self._finish()
        else:
            self.note_reached.emit(report.note)

    def _is_about_recalled_port(self, problem: Message) -> bool:
        port = self.settings.port
        return problem.code == "port-unavailable" and bool(port) and port == self._recalled_port

    def _finish(self) -> None:
        self._take = None
        self.note_reached.emit(None)
        self.playing_changed.emit(False)
