"""Writes a Standard MIDI File of the melody as sung.

Tick 0 is the first bar's downbeat, so an upbeat starts after silence and barlines fall where a
sequencer draws them. Grace notes, ornaments and chord symbols are left out.
"""

from collections.abc import Iterator
from fractions import Fraction
from io import BytesIO
from itertools import groupby, pairwise
from math import lcm

import mido

from ..music.key import Key, Mode
from ..music.melody import Melody
from ..music.meter import Meter
from ..music.pitch import name_of
from ..music.timeline import change_at
from .midi_marks import EXACT_BARS, FREE_METRE, ROUNDED_TICKS

_USUAL_TICKS = 480  # in a quarter note
_MOST_TICKS = 0x7FFF
_SLOWEST = 0xFFFFFF  # microseconds in a quarter note
_CLOCKS = 24  # in a quarter note
_VELOCITY = 80

_Event = tuple[int, mido.Message | mido.MetaMessage]


def midi_bytes(melody: Melody) -> bytes:
    exact = lcm(_USUAL_TICKS, *{time.denominator for time in melody.event_times})
    ticks = exact if exact <= _MOST_TICKS else ROUNDED_TICKS
    file = mido.MidiFile(type=1, ticks_per_beat=ticks, charset="utf-8")
    conductor = [(round(time * ticks), event) for time, event in _conductor(melody)]
    for events in (conductor, list(_voice(melody, ticks))):
        track, now = file.add_track(), 0
        for tick, event in sorted(events, key=lambda timed: timed[0]):
            event.time, now = tick - now, tick
            track.append(event)
        track.append(mido.MetaMessage("end_of_track", time=max(0, round(melody.end * ticks) - now)))
    written = BytesIO()
    file.save(file=written)
    return written.getvalue()


def _text(text: str) -> str:
    """Without the lone surrogates that an undecodable file name leaves in a title."""
    return text.encode(errors="replace").decode()


def _conductor(melody: Melody) -> Iterator[tuple[Fraction, mido.MetaMessage]]:
    if melody.title:
        yield Fraction(0), mido.MetaMessage("track_name", name=_text(melody.title))
    if melody.credit:
        yield Fraction(0), mido.MetaMessage("copyright", text=_text(melody.credit))
    is_free = all(change.value.is_free for change in melody.meters)
    yield Fraction(0), mido.MetaMessage("text", text=FREE_METRE if is_free else EXACT_BARS)
    for time, meter in time_signatures(melody):
        click = min(255, max(1, round(_CLOCKS * min(meter.beats))))
        signature = mido.MetaMessage(
            "time_signature", numerator=meter.count, denominator=meter.unit, clocks_per_click=click
        )
        yield time, signature
    for key in melody.keys:
        yield key.time, mido.MetaMessage("key_signature", key=_key_name(key.value))
    for tempo in melody.tempos:
        microseconds = min(_SLOWEST, mido.bpm2tempo(tempo.value))
        yield tempo.time, mido.MetaMessage("set_tempo", tempo=microseconds)


def time_signatures(melody: Melody) -> list[tuple[Fraction, Meter]]:
    """MIDI has no short or free bars, so each gets the signature of its own length."""
    signatures = []
    for start, end in pairwise((*melody.barlines, melody.end)):
        meter = change_at(melody.meters, start).value
        length = meter.bar_length if end == melody.end else end - start
        units = (meter.unit << doublings for doublings in range(5))
        unit = next((unit for unit in units if (length * unit) % 4 == 0), 0)
        count = int(length * unit / 4)
        if 0 < count < 256 and unit.bit_count() == 1:
            signatures.append((start, Meter(count, unit)))
    return [next(same) for _, same in groupby(signatures, key=lambda timed: timed[1])]


def _key_name(key: Key) -> str:
    """MIDI knows only major and minor, so other modes keep just their signature."""
    mode = Mode.MINOR if key.mode is Mode.MINOR else Mode.MAJOR
    named = Key.of_signature(key.signature, mode)
    if abs(key.signature) > 7:
        named = Key.of_pitch_class(named.tonic_pitch_class, mode)
    return name_of(named.tonic) + ("m" if mode is Mode.MINOR else "")


def _voice(melody: Melody, ticks: int) -> Iterator[_Event]:
    end = 0
    for note, pitch, onset in zip(melody.notes, melody.pitches, melody.onsets, strict=True):
        start = max(end, round(onset * ticks))
        end = max(start + 1, round((onset + note.duration) * ticks))
        if syllable := note.syllable:
            text = _text(syllable.text) + ("-" if syllable.hyphen else " ")
            yield start, mido.MetaMessage("lyrics", text=text)
        yield start, mido.Message("note_on", note=pitch, velocity=_VELOCITY)
        yield end, mido.Message("note_off", note=pitch)
