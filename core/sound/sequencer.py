"""Walks through a schedule under settings that may change at any moment.

The sequencer has no clock. An output asks it for the events of the next stretch of time, from
whatever thread keeps that output's time, so a change is heard in the very next stretch.
"""

from collections import deque
from dataclasses import dataclass
from threading import Lock

from .instruments import Instrument
from .schedule import PlaybackSettings, Schedule, Tone


@dataclass(frozen=True, slots=True)
class Event:
    time: float  # on the sequencer's clock
    pitch: int
    velocity: int  # 0 ends the note
    instrument: Instrument | None  # None for the count-in's wood block


@dataclass(frozen=True, slots=True)
class Reached:
    take: int  # tells one playing from the next
    note: int | None  # None at the end


class Sequencer:
    def __init__(self) -> None:
        self.time = 0.0  # seconds handed out so far
        self._lock = Lock()
        self._settings = PlaybackSettings()
        self._schedule: Schedule | None = None
        self._take = 0
        self._place = 0.0  # in the schedule's seconds
        self._ahead: deque[Tone] = deque()
        self._tone: Tone | None = None  # the one that should be sounding
        self._sounding: Event | None = None
        self._events: list[Event] = []
        self._reached: deque[tuple[float, Reached]] = deque()

    @property
    def is_playing(self) -> bool:
        return self._schedule is not None

    def play(self, schedule: Schedule, settings: PlaybackSettings, take: int = 0) -> None:
        with self._lock:
            self._sound(None)
            self._schedule, self._settings, self._take = schedule, settings, take
            clicks = schedule.clicks if settings.count_in else ()
            self._ahead = deque(clicks + schedule.tones[schedule.entry :])
            self._place = self._ahead[0].start

    def stop(self) -> None:
        with self._lock:
            self._sound(None)
            self._schedule = None

    def change(self, settings: PlaybackSettings) -> None:
        """Carry on from the same place. A held note is struck again only if it sounds different."""
        with self._lock:
            old, self._settings = self._settings, settings
            if _voicing(old) != _voicing(settings):
                self._sound(self._tone)

    def advance(self, seconds: float) -> list[Event]:
        """The events of the next so many seconds."""
        with self._lock:
            until = self.time + seconds
            while self._schedule and self._step(self._schedule, until):
                pass
            self.time = until
            events, self._events = self._events, []
            return events

    def reached_by(self, time: float) -> list[Reached]:
        """What has been reached since the last call, up to a time on the sequencer's clock."""
        with self._lock:
            reached = []
            while self._reached and self._reached[0][0] <= time:
                reached.append(self._reached.popleft()[1])
            return reached

    def _step(self, schedule: Schedule, until: float) -> bool:
        """Do the next thing if it is due before `until`; else only move up to that time."""
        if not (self._tone or self._ahead or self._settings.loop):
            self._reached.append((self.time, Reached(self._take, None)))
            self._schedule = None
            return False
        speed = (self._settings.tempo or schedule.tempo) / schedule.tempo
        due = (
            self._tone.end if self._tone else self._ahead[0].start if self._ahead else schedule.end
        )
        due_time = self.time + max(0.0, due - self._place) / speed
        if due_time >= until:
            self._place += (until - self.time) * speed
            return False
        self.time, self._place = due_time, due
        if self._tone:
            self._sound(None)
        elif self._ahead:
            tone = self._ahead.popleft()
            self._sound(tone)
            if tone.note is not None:
                self._reached.append((self.time, Reached(self._take, tone.note)))
        else:
            self._place, self._ahead = schedule.start, deque(schedule.tones)
        return True

    def _sound(self, tone: Tone | None) -> None:
        """End what sounds, and start a tone in its place."""
        if ended := self._sounding:
            self._events.append(Event(self.time, ended.pitch, 0, ended.instrument))
        self._tone, self._sounding = tone, None
        if tone is None:
            return
        if tone.note is None:
            self._sounding = Event(self.time, tone.pitch, tone.velocity, None)
        else:
            pitch = _within_midi_range(tone.pitch + self._settings.transposition)
            self._sounding = Event(self.time, pitch, tone.velocity, self._settings.instrument)
        self._events.append(self._sounding)


def _voicing(settings: PlaybackSettings) -> tuple[int, Instrument, str | None]:
    return settings.transposition, settings.instrument, settings.port


def _within_midi_range(pitch: int) -> int:
    """The pitch, moved by octaves if it must be."""
    return pitch % 12 if pitch < 0 else 127 - (127 - pitch) % 12 if pitch > 127 else pitch
