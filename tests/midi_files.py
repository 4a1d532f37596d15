"""Small MIDI files, built from melodies."""

from io import BytesIO

import mido
from mido import MetaMessage

TICKS = 480


def meter(count, unit=4, at=0):
    return at, MetaMessage("time_signature", numerator=count, denominator=unit)


def key(name, at=0):
    return at, MetaMessage("key_signature", key=name)


def played(line, *, channel=0, held=lambda: 1, late=lambda: 0):
    for pitch, onset, duration in zip(line.pitches, line.onsets, line.durations, strict=True):
        start = max(0, onset + late())
        yield start, mido.Message("note_on", note=pitch, channel=channel)
        yield start + duration * held(), mido.Message("note_off", note=pitch, channel=channel)


def midi(*tracks, kind=1):
    """Each track is a list of (time in quarter notes, message)."""
    file, data = mido.MidiFile(type=kind, ticks_per_beat=TICKS), BytesIO()
    for timed in tracks:
        track, now = file.add_track(), 0
        for time, event in sorted(timed, key=lambda pair: pair[0]):
            event.time, now = round(time * TICKS) - now, round(time * TICKS)
            track.append(event)
    file.save(file=data)
    return data.getvalue()
