"""An additive synthesiser. It renders block by block, so a long melody starts at once."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from .instruments import TIMBRES, WOOD_BLOCK, Timbre
from .schedule import PlaybackSettings, Schedule
from .sequencer import Event, Sequencer

SAMPLE_RATE = 44_100
HIGHEST_PARTIAL_HZ = 16_000
MIDDLE_C_HZ = 261.63
VIBRATO_HZ = 5.2
VIBRATO_ONSET_SECONDS = 0.5
# Leaves room for the notes that are still dying away in a fast run.
LEVEL = 0.3

Samples = NDArray[np.float32]
Curve = NDArray[np.float64]


@dataclass
class _Voice:
    timbre: Timbre
    strike: Event
    released: float = math.inf

    def render(self, times: Curve) -> Curve:
        timbre = self.timbre
        hz = 440 * 2 ** ((self.strike.pitch - 69) / 12)
        ratios, amplitudes = np.array(timbre.partials).T
        amplitudes = amplitudes / np.linalg.norm(amplitudes) * (ratios * hz < HIGHEST_PARTIAL_HZ)
        age = np.maximum(times - self.strike.time, 0)
        swing = timbre.vibrato * _ramp(age / VIBRATO_ONSET_SECONDS) / VIBRATO_HZ
        phase = hz * (math.tau * age + swing * np.sin(math.tau * VIBRATO_HZ * age))
        # High partials die first, as do high notes.
        decays = timbre.decay * ratios**0.7 * math.sqrt(hz / MIDDLE_C_HZ)
        waves = np.sin(np.outer(ratios, phase)) * np.exp(-np.outer(decays, age))
        envelope = _ramp(age / timbre.attack) * _ramp(1 - (times - self.released) / timbre.release)
        sound: Curve = (amplitudes @ waves) * envelope * (LEVEL * self.strike.velocity / 127)
        return sound


def _ramp(progress: Curve) -> Curve:
    """From 0 to 1 without a corner, which would be heard as a click."""
    return np.sin(np.clip(progress, 0, 1) * (math.pi / 2)) ** 2


class Synthesiser:
    def __init__(self, time: float = 0.0) -> None:
        self.time = time  # of the next sample, on the sequencer's clock
        self._voices: list[_Voice] = []

    @property
    def is_silent(self) -> bool:
        return not self._voices

    def release(self) -> None:
        self._release(self.time)

    def render(self, events: Iterable[Event], frames: int) -> Samples:
        """The next block of mono samples, with each event at its own time within it."""
        for event in events:
            self._release(event.time)  # a melody holds one note at a time
            if event.velocity:
                timbre = TIMBRES[event.instrument] if event.instrument else WOOD_BLOCK
                self._voices.append(_Voice(timbre, event))
        times = self.time + np.arange(frames, dtype=np.float64) / SAMPLE_RATE
        self.time += frames / SAMPLE_RATE
        mix = sum((voice.render(times) for voice in self._voices), start=np.zeros(frames))
        self._voices = [
            voice for voice in self._voices if voice.released + voice.timbre.release > self.time
        ]
        # Nearly straight at the level of one note, and never clips however many overlap.
        return np.tanh(mix).astype(np.float32)

    def _release(self, time: float) -> None:
        for voice in self._voices:
            voice.released = min(voice.released, time)


def render(schedule: Schedule, settings: PlaybackSettings, block: int = 4096) -> Iterator[Samples]:
    """One pass through a schedule, as blocks of mono samples at `SAMPLE_RATE`."""
    sequencer, synthesiser = Sequencer(), Synthesiser()
    sequencer.play(schedule, replace(settings, loop=False))
    while sequencer.is_playing or not synthesiser.is_silent:
        yield synthesiser.render(sequencer.advance(block / SAMPLE_RATE), block)
