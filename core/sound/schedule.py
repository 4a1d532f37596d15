"""What sounds when, in seconds at the written tempo.

The listener's settings are no part of a schedule, so that they can change while it plays.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, cycle, pairwise, takewhile
from typing import NamedTuple

from ..music.melody import Melody
from ..music.meter import Meter
from ..music.note import Note, Ornament
from ..music.timeline import change_at
from .instruments import Instrument

VELOCITY = 80
DOWNBEAT_STRESS = 10
ACCENT_STRESS = 24
GRACE_SECONDS = 0.06
BREATH_SECONDS = 0.04  # between unslurred notes, so that a repeated pitch is heard twice
CLICK_SECONDS = 0.05
HIGH_WOOD_BLOCK, LOW_WOOD_BLOCK = 76, 77  # keys of General MIDI's percussion channel


@dataclass(frozen=True)
class PlaybackSettings:
    # The opening tempo in quarter notes a minute, or None as written. Later changes keep their
    # proportion to it.
    tempo: float | None = None
    transposition: int = 0  # semitones
    instrument: Instrument = Instrument.PIANO
    count_in: bool = False
    loop: bool = False
    port: str | None = None  # a MIDI port's name, or None for the built-in synthesiser


class Tone(NamedTuple):
    start: float
    end: float
    pitch: int
    velocity: int
    note: int | None  # an index into `Melody.notes`; None for a click of the count-in


@dataclass(frozen=True)
class Schedule:
    tones: tuple[Tone, ...]  # one pass of the loop, in order and never overlapping
    start: float  # of the loop, rests included
    end: float
    entry: int  # the tone that is played first
    clicks: tuple[Tone, ...]  # the count-in that leads up to it
    tempo: float  # the melody's opening tempo


def schedule_of(melody: Melody, start: int = 0, stop: int | None = None) -> Schedule:
    """The notes from `start` up to `stop`, of which there must be at least one.

    A span loops on itself. Without a `stop`, a loop goes back to the melody's beginning.
    """
    seconds = _clock(melody)
    span = range(len(melody.notes)) if stop is None else range(start, stop)
    onsets = (*melody.onsets, melody.end)
    times = [seconds(time) for time in melody.event_times]
    downbeats = {seconds(time) for time in melody.barlines}
    tones: list[Tone] = []
    slurred = False
    for index, note in enumerate(melody.notes[: span.stop]):
        slurred = note.marks.starts_slur or (slurred and not note.marks.ends_slur)
        if index == start:
            entry = len(tones)
        if index in span:
            place = melody.note_places[index]
            velocity = VELOCITY + DOWNBEAT_STRESS * (times[place] in downbeats)
            plain = Tone(times[place], times[place + 1], melody.pitches[index], velocity, index)
            tones += _performed(plain, note, slurred)
    return Schedule(
        tuple(tones),
        start=seconds(melody.start if stop is None else onsets[start]),
        end=seconds(onsets[span.stop]),
        entry=entry,
        clicks=tuple(_count_in(melody, onsets[start], tones[entry].start)),
        tempo=melody.tempo,
    )


def _clock(melody: Melody) -> Callable[[Fraction], float]:
    """Turns quarter notes into seconds."""
    starts = [float(change.time) for change in melody.tempos]
    paces = [60 / change.value for change in melody.tempos]
    lengths = (pace * (b - a) for pace, (a, b) in zip(paces, pairwise(starts), strict=False))
    elapsed = list(accumulate(lengths, initial=0.0))

    def seconds(time: Fraction) -> float:
        quarters = float(time)
        change = bisect_right(starts, quarters) - 1
        return elapsed[change] + (quarters - starts[change]) * paces[change]

    return seconds


def _performed(plain: Tone, note: Note, slurred: bool) -> Iterator[Tone]:
    """A note's graces, which fall on the beat and take at most half of it, and then the note."""
    start, end, pitch, velocity, index = plain
    graces, ornaments = note.marks.graces, note.marks.ornaments
    for grace in graces:
        grace_end = start + min(GRACE_SECONDS, (end - plain.start) / (2 * len(graces)))
        yield Tone(start, grace_end, grace.pitch.midi, VELOCITY, index)
        start = grace_end
    if Ornament.STACCATO in ornaments:
        end = (start + end) / 2
    elif not slurred and Ornament.TENUTO not in ornaments:
        end -= min(BREATH_SECONDS, (end - start) / 8)
    yield Tone(start, end, pitch, velocity + ACCENT_STRESS * (Ornament.ACCENT in ornaments), index)


def _count_in(melody: Melody, entry: Fraction, entry_seconds: float) -> Iterator[Tone]:
    """One whole bar of beats, and those of the next that come before the first note."""
    meter, upbeat = melody.place_in_bar(entry)
    if meter.is_free:
        meter, upbeat = Meter(), Fraction(0)
    length = meter.bar_length + upbeat
    pace = 60 / change_at(melody.tempos, entry).value
    beats = accumulate(cycle(meter.beats), initial=Fraction(0))
    for beat, following in pairwise([*takewhile(lambda beat: beat < length, beats), length]):
        start = entry_seconds - float(length - beat) * pace
        end = start + min(CLICK_SECONDS, float(following - beat) * pace / 2)
        if beat % meter.bar_length:
            yield Tone(start, end, LOW_WOOD_BLOCK, VELOCITY, None)
        else:
            yield Tone(start, end, HIGH_WOOD_BLOCK, VELOCITY + ACCENT_STRESS, None)
