"""Plays tunes of the document, and keeps its cursor on the note that sounds."""

from functools import partial

from PySide6.QtCore import QObject

from ...core.music.matching import nearest_counterpart
from ..document import Document
from ..playback import Playback
from ..sentences import say
from ..state import Take, Tune
from ..watched import Watched


class Performer(QObject):
    def __init__(self, document: Document, playback: Playback, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self._playback = playback
        self.playing = Watched[Tune | None](None)
        self._span: tuple[int, int | None] = (0, None)
        self._note = 0  # unlike the cursor, known from the start and through rests
        playback.note_reached.connect(self._move_cursor)
        playback.playing_changed.connect(self._follow)
        playback.failed.connect(lambda message: document.problem.set(say(message)))
        document.current.watch(lambda _: self.stop())

    def play(
        self, tune: Tune, start: int = 0, stop: int | None = None, *, at_once: bool = False
    ) -> None:
        self._document.current.set(tune)
        self._span, self._note = (start, stop), start
        self._playback.play(tune.melody, start, stop, at_once=at_once)
        self._follow()

    def switch(self, take: Take) -> None:
        """Swap the variation and the template at the note that sounds; or start the variation."""
        template, playing = self._document.state.value.template, self.playing.value
        self._document.compared.set(take)
        if template is None or playing is None or playing not in (template, take):
            self.play(take)
            return
        start, stop = self._span
        # A looped passage starts again, or the loop would shrink with each switch.
        note = start if stop is not None and self._playback.settings.loop else self._note
        other = template if playing is take else take
        # The template may have gained or lost notes since the variation was made.
        across = partial(nearest_counterpart, playing.melody, other.melody)
        self.play(other, across(note), stop and across(stop), at_once=True)

    def play_current(self) -> None:
        if tune := self._document.current.value:
            self.play(tune)

    def toggle(self, tune: Tune) -> None:
        if self.playing.value is tune:
            self.stop()
        else:
            self.play(tune)

    def stop(self) -> None:
        self._playback.stop()
        self._follow()

    def _follow(self) -> None:
        self.playing.set(self._document.current.value if self._playback.is_playing else None)
        if not self.playing.value:
            self._document.cursor.set(None)

    def _move_cursor(self, index: int | None) -> None:
        tune = self.playing.value
        self._note = self._note if index is None else index
        self._document.cursor.set((tune, index) if tune and index is not None else None)
