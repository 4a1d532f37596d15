"""Writes a melody as the built-in synthesiser plays it: 16-bit mono WAV, a block at a time."""

import struct
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, repeat
from math import ceil

import numpy as np

from ..messages import DoinuError
from ..music.melody import Melody
from ..progress import Progress
from ..sound.instruments import TIMBRES
from ..sound.schedule import PlaybackSettings, schedule_of
from ..sound.synthesiser import SAMPLE_RATE, render

MOST_MINUTES = 60

_BLOCK = 4096  # samples
_SAMPLE_BYTES = 2
_FULL_SCALE = 32_767


def wav_chunks(melody: Melody, sound: PlaybackSettings, progress: Progress) -> Iterator[bytes]:
    """From the first note until the last has died away. Too long a melody is refused at once."""
    if not melody.notes:
        raise DoinuError("only-rests-to-sound")
    schedule = schedule_of(melody)
    speed = (sound.tempo or schedule.tempo) / schedule.tempo
    seconds = (schedule.end - schedule.tones[0].start) / speed
    if seconds > 60 * MOST_MINUTES:
        raise DoinuError("sound-too-long", minutes=ceil(seconds / 60), limit=MOST_MINUTES)
    count = ceil((seconds + TIMBRES[sound.instrument].release) * SAMPLE_RATE / _BLOCK)
    sounding = render(schedule, replace(sound, count_in=False), _BLOCK)
    blocks = chain(sounding, repeat(np.zeros(_BLOCK, np.float32)))
    yield _header(count * _BLOCK * _SAMPLE_BYTES)
    for done in range(count):
        progress(done, count)
        yield np.rint(next(blocks) * _FULL_SCALE).astype("<i2").tobytes()


def _header(size: int) -> bytes:
    """The `wave` module writes only to a file, and these chunks may be bound elsewhere."""
    pcm, channels, bytes_a_second = 1, 1, SAMPLE_RATE * _SAMPLE_BYTES
    layout = struct.pack(
        "<HHIIHH", pcm, channels, SAMPLE_RATE, bytes_a_second, _SAMPLE_BYTES, 8 * _SAMPLE_BYTES
    )
    body = b"WAVEfmt " + struct.pack("<I", len(layout)) + layout + b"data" + struct.pack("<I", size)
    return b"RIFF" + struct.pack("<I", len(body) + size) + body
