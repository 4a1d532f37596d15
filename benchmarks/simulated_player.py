"""A made-up keyboard player, who turns a melody into the MIDI file that a recording would give."""

from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from math import sin, tau
from random import Random

import mido
import numpy as np

from doinu.core.music.melody import Melody

TICKS = 480
_UNSET_QUARTER = 0.5  # seconds: the 120 bpm of a file whose tempo nobody set

_Event = tuple[float, mido.Message | mido.MetaMessage]


@dataclass(frozen=True)
class Player:
    clicks: bool = True
    jitter: float = 0.015  # seconds, as a standard deviation
    lag: float = 0.03  # seconds, at most, early or late
    held: tuple[float, float] = (0.8, 1.0)  # the least and the most of a note's length
    overlap: float = 0.0  # seconds, at most
    swing: float = 0.5
    drift: float = 0.0  # of the tempo, up and down
    breath: float = 0.0  # how much longer a phrase's last note may last
    chords: float = 0.0  # the share of notes that top a rolled chord
    brushes: float = 0.0  # and of those beside which another key is touched
    pedal: bool = False


SEQUENCER = Player(jitter=0, lag=0, held=(1, 1))


def recording(melody: Melody, player: Player, random: Random) -> bytes:
    usual_gap = float(np.median(np.diff(np.array(melody.onsets, float))))
    # The usual note lasts from a fifth to half of a second.
    quarter = float(np.clip(random.uniform(0.2, 0.5) / usual_gap, 0.33, 1.0))
    events = list(_keys(melody, player, quarter, random))
    in_file = quarter if player.clicks else _UNSET_QUARTER
    count, unit = (melody.meter.count, melody.meter.unit) if player.clicks else (4, 4)
    file = mido.MidiFile(type=0, ticks_per_beat=TICKS)
    track, now = file.add_track(), 0
    track.append(mido.MetaMessage("set_tempo", tempo=round(1e6 * in_file)))
    track.append(mido.MetaMessage("time_signature", numerator=count, denominator=unit))
    for seconds, event in sorted(events, key=lambda timed: (timed[0], timed[1].type)):
        tick = max(0, round(seconds / in_file * TICKS))
        event.time, now = tick - now, tick
        track.append(event)
    data = BytesIO()
    file.save(file=data)
    return data.getvalue()


def _meant_times(melody: Melody, player: Player, quarter: float, random: Random) -> list[float]:
    """Of every event, and of the end, in seconds."""
    times = np.array(melody.event_times, float)
    swung = np.floor(times) + np.interp(times % 1, (0, 0.5, 1), (0, player.swing, 1))
    times = np.where([time.denominator % 3 for time in melody.event_times], swung, times) * quarter
    if player.clicks:
        return list(times + random.uniform(-player.lag, player.lag))
    waves = [(random.uniform(5, 40), random.uniform(0, tau)) for _ in range(2)]
    meant = [random.uniform(0.3, 3)]
    for event, time, length in zip(melody.events, times, np.diff(times), strict=False):
        stretch = 1 + player.drift * sum(sin(tau * time / span + at) for span, at in waves) / 2
        stretch *= 1 + player.breath * max(0, 1 - (times[-1] - time) / 3)  # slowing at the end
        breath = random.uniform(0, player.breath) * min(length, quarter) * event.ends_phrase
        meant.append(meant[-1] + length * stretch + breath)
    return meant


def _keys(melody: Melody, player: Player, quarter: float, random: Random) -> Iterator[_Event]:
    meant = _meant_times(melody, player, quarter, random)
    times = [time + random.gauss(0, player.jitter) for time in meant]
    for place, pitch in zip(melody.note_places, melody.pitches, strict=True):
        start, length = times[place], max(0.03, times[place + 1] - times[place])
        end = start + length * random.uniform(*player.held) + random.uniform(0, player.overlap)
        following = melody.events[place + 1].pitch if place + 1 < len(melody.events) else None
        if player.overlap and following and following.midi == pitch:
            end = start + 0.8 * length  # a key must rise before it is struck again
        if player.pedal and length > 0.4:
            yield start + 0.08, mido.Message("control_change", control=64, value=127)
            yield start + length + 0.02, mido.Message("control_change", control=64, value=0)
            end = start + random.uniform(0.15, 0.3)
        yield from _press(start, end, pitch, random.randint(60, 100))
        if length > 0.4 and random.random() < player.chords:
            step = random.uniform(0.005, 0.035)
            for number, below in enumerate((5, 12), 1):
                yield from _press(start - number * step, end, pitch - below, random.randint(50, 80))
        if random.random() < player.brushes:
            touch, beside = start + random.uniform(-0.03, 0.03), random.choice((-2, -1, 1, 2))
            lifted = touch + random.uniform(0.015, 0.05)
            yield from _press(touch, lifted, pitch + beside, random.randint(10, 45))


def _press(start: float, end: float, pitch: int, velocity: int) -> Iterator[_Event]:
    yield start, mido.Message("note_on", note=pitch, velocity=velocity)
    yield end, mido.Message("note_off", note=pitch)
