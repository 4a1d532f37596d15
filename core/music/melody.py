"""The melody as it is sung: one line, repeats unfolded, ties joined.

Times are exact, in quarter notes from the first bar's downbeat; an upbeat's bar counts as full.
`events` are the notes and rests. `notes` leaves the rests out, and is what patterns index.
"""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise
from math import lcm

from .form import STRAIGHT_THROUGH, Form
from .key import Key
from .meter import Meter
from .note import Note
from .timeline import Timeline, change_at, constant

DEFAULT_TEMPO = 100.0

Span = tuple[int, int]  # a half-open range of indexes into `Melody.notes`

_fraction = lru_cache(maxsize=8192)(Fraction)


@dataclass(frozen=True)
class Melody:
    events: tuple[Note, ...]
    start: Fraction = Fraction(0)  # onset of the first event: above 0 where it is an upbeat
    keys: Timeline[Key] = field(default_factory=lambda: constant(Key()))
    # Every change starts a bar. Restating the same metre ends a short bar or a free one.
    meters: Timeline[Meter] = field(default_factory=lambda: constant(Meter()))
    # In quarter notes a minute.
    tempos: Timeline[float] = field(default_factory=lambda: constant(DEFAULT_TEMPO, guessed=True))
    form: Form = STRAIGHT_THROUGH
    phrases_guessed: bool = False
    title: str = ""
    credit: str = ""  # composer or source

    @cached_property
    def event_times(self) -> tuple[Fraction, ...]:
        """Each event's onset, and then the end of the last."""
        # Summed as whole numbers, since adding fractions is slow.
        ratios = [
            time.as_integer_ratio() for time in (self.start, *(e.duration for e in self.events))
        ]
        unit = lcm(*{denominator for _, denominator in ratios})
        ticks = accumulate(count * (unit // denominator) for count, denominator in ratios)
        return tuple(_fraction(tick, unit) for tick in ticks)

    @cached_property
    def note_places(self) -> tuple[int, ...]:
        """Where each of `notes` stands in `events`."""
        return tuple(place for place, event in enumerate(self.events) if event.pitch)

    @cached_property
    def notes(self) -> tuple[Note, ...]:
        return tuple(self.events[place] for place in self.note_places)

    @cached_property
    def onsets(self) -> tuple[Fraction, ...]:
        return tuple(self.event_times[place] for place in self.note_places)

    @cached_property
    def pitches(self) -> tuple[int, ...]:
        """MIDI numbers."""
        return tuple(event.pitch.midi for event in self.events if event.pitch)

    @cached_property
    def durations(self) -> tuple[Fraction, ...]:
        return tuple(note.duration for note in self.notes)

    @cached_property
    def rests_after(self) -> tuple[Fraction, ...]:
        """The silence that follows each note."""
        times = self.event_times
        places = (*self.note_places, len(self.events))
        return tuple(times[after] - times[place + 1] for place, after in pairwise(places))

    @property
    def end(self) -> Fraction:
        return self.event_times[-1]

    @property
    def key(self) -> Key:
        return self.key_at(self.start)

    @property
    def meter(self) -> Meter:
        return change_at(self.meters, self.start).value

    @property
    def tempo(self) -> float:
        return change_at(self.tempos, self.start).value

    def key_at(self, time: Fraction) -> Key:
        return change_at(self.keys, time).value

    def place_in_bar(self, time: Fraction) -> tuple[Meter, Fraction]:
        """The metre at a time, and how far that time lies past the barline."""
        change = change_at(self.meters, time)
        meter, elapsed = change.value, (time - change.time if change.time else time)
        return meter, elapsed if meter.is_free else elapsed % meter.bar_length

    @cached_property
    def barlines(self) -> tuple[Fraction, ...]:
        """The start of every bar, from 0."""
        starts: list[Fraction] = []
        ends = (*(change.time for change in self.meters[1:]), self.end)
        for change, until in zip(self.meters, ends, strict=True):
            time = change.time
            while time < min(until, self.end):
                starts.append(time)
                time = until if change.value.is_free else time + change.value.bar_length
        return tuple(starts)

    @cached_property
    def phrases(self) -> tuple[Span, ...]:
        """Spans that cover all the notes; the last note always ends one."""
        ends = [index + 1 for index, note in enumerate(self.notes[:-1]) if note.ends_phrase]
        return tuple(pairwise([0, *ends, len(self.notes)])) if self.notes else ()
