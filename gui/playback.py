"""The player as the window sees it: signals on the window's thread.

`core.sound` is imported where it is first used, so that it costs the launch nothing.
"""

from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Qt, Signal

from ..core.music.melody import Melody

if TYPE_CHECKING:
    from ..core.sound.player import Player
    from ..core.sound.protocol import Report
    from ..core.sound.schedule import PlaybackSettings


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
        self._reported.connect(self._receive, Qt.ConnectionType.QueuedConnection)

    @property
    def is_playing(self) -> bool:
        return self._take is not None

    @cached_property
    def settings(self) -> "PlaybackSettings":
        from ..core.sound.schedule import PlaybackSettings

        return PlaybackSettings()

    def change(self, **changes: Any) -> None:
        """Set fields of `settings`. Whatever is playing follows from where it is."""
        self.settings = replace(self.settings, **changes)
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
        was_playing = self.is_playing
        settings = replace(self.settings, count_in=False) if at_once else self.settings
        self._take = self._started().play(melody, settings, span.start, stop and span.stop)
        if was_playing:
            self.note_reached.emit(None)
        else:
            self.playing_changed.emit(True)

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

        if isinstance(report, Outputs):
            self.outputs_listed.emit(report)
        elif report.take != self._take:
            return  # about a playing that has since been stopped or replaced
        elif isinstance(report, Failed):
            self._finish()
            self.failed.emit(report.message)
        elif report.note is None:
            self._finish()
        else:
            self.note_reached.emit(report.note)

    def _finish(self) -> None:
        self._take = None
        self.note_reached.emit(None)
        self.playing_changed.emit(False)
