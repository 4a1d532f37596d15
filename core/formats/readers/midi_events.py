"""The notes and meta events of a Standard MIDI File, in ticks.

mido is not used for this: it refuses a whole file for one odd key signature or foreign chunk, and
drops the time of a meta event that it does not know, which shifts every later note.
"""

import struct
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from enum import IntEnum
from fractions import Fraction
from itertools import chain, islice, takewhile

from ...messages import DoinuError
from ...music.limits import check_note_count

_NOTE_OFF, _NOTE_ON, _CONTROL, _PROGRAM, _PRESSURE = 0x8, 0x9, 0xB, 0xC, 0xD
_META, _SYSEX = 0xFF, (0xF0, 0xF7)
_BANK, _PEDAL, _ALL_OFF = 0, 64, (120, 123)  # controllers
_SYSTEM_DATA_LENGTHS = {0xF1: 1, 0xF2: 2, 0xF3: 1}
_DROP_FRAME = 29  # stands for 29.97 frames a second

Notes = list[tuple[Fraction, Fraction, int]]  # written onset, end and pitch


class Meta(IntEnum):
    TEXT = 0x01
    COPYRIGHT = 0x02
    TRACK_NAME = 0x03
    INSTRUMENT_NAME = 0x04
    LYRIC = 0x05
    END_OF_TRACK = 0x2F
    TEMPO = 0x51
    TIME_SIGNATURE = 0x58
    KEY_SIGNATURE = 0x59


@dataclass(slots=True)
class Press:
    """A key held down."""

    start: int
    end: int
    pitch: int
    velocity: int
    damped: int = 0  # when the pedal rose, if it held the note on


@dataclass
class Track:
    presses: dict[int, list[Press]] = field(default_factory=lambda: defaultdict(list))  # by channel
    metas: dict[int, list[tuple[int, bytes]]] = field(default_factory=lambda: defaultdict(list))
    banks: list[tuple[int, int, int]] = field(default_factory=list)  # tick, channel and bank
    exclusives: list[tuple[int, bytes]] = field(default_factory=list)
    end: int = 0

    def retimed(self, new: Callable[[int], int]) -> "Track":
        track = Track(end=new(self.end))
        for channel, presses in self.presses.items():
            track.presses[channel] = [
                Press(new(p.start), new(p.end), p.pitch, p.velocity, new(p.damped)) for p in presses
            ]
        for kind, events in self.metas.items():
            track.metas[kind] = [(new(tick), data) for tick, data in events]
        track.banks = [(new(tick), channel, bank) for tick, channel, bank in self.banks]
        track.exclusives = [(new(tick), data) for tick, data in self.exclusives]
        return track


@dataclass(frozen=True)
class MidiFile:
    tracks: list[Track]
    ticks: float  # in a quarter note, or in a second
    counts_seconds: bool  # SMPTE time
    tracks_are_tunes: bool  # type 2


def has_several_tunes(data: bytes) -> bool:
    kind, track_count, _ = _header_of(data)
    return kind == 2 and track_count > 1


def _header_of(data: bytes) -> tuple[int, ...]:
    """The file's type, its number of tracks, and how it divides time."""
    name, header = next(_chunks(data))
    if name != b"MThd" or len(header) < 6:
        raise DoinuError("midi-damaged")
    return struct.unpack_from(">HHh", header)


def parse(data: bytes) -> MidiFile:
    kind, track_count, division = _header_of(data)
    frames = -(division >> 8)
    ticks = (
        division if division > 0 else (frames + 0.97 * (frames == _DROP_FRAME)) * (division % 256)
    )
    if not ticks:
        raise DoinuError("midi-damaged")
    tracks: list[Track] = []
    note_count = 0
    for body in _bodies(data, track_count):
        tracks.append(_track(body, note_count))
        note_count += sum(map(len, tracks[-1].presses.values()))
    return MidiFile(tracks, ticks, division < 0, kind == 2)


def _bodies(data: bytes, promised: int) -> Iterator[bytes]:
    """The tracks that the header promises, and any whole ones that follow them directly."""
    chunks = _chunks(data)
    yield from islice((body for name, body in chunks if name == b"MTrk"), promised)
    with suppress(DoinuError):  # the end of the file, or junk after it
        yield from (body for _, body in takewhile(lambda chunk: chunk[0] == b"MTrk", chunks))


def _chunks(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    place = max(0, data.find(b"MThd"))
    while True:
        start = place + 8
        end = start + int.from_bytes(data[place + 4 : start])
        if end > len(data):
            raise DoinuError("file-cut-off")
        yield data[place : place + 4], data[start:end]
        place = end


def _track(body: bytes, note_count: int) -> Track:
    track = Track()
    held: dict[tuple[int, int], deque[Press]] = defaultdict(deque)
    pedalled: dict[int, list[Press]] = {}  # by channel, while its pedal is down
    releases: dict[tuple[int, int], list[int]] = defaultdict(list)
    released_unpressed: set[tuple[int, int]] = set()
    for tick, status, first, payload in _events(body):
        track.end = tick
        kind, channel = divmod(status, 16)
        if status == _META:
            track.metas[first].append((tick, payload))
        elif status in _SYSEX:
            track.exclusives.append((tick, payload))
        elif kind == _NOTE_ON and payload[0]:
            note_count += 1
            check_note_count(note_count)
            track.presses[channel].append(Press(tick, -1, first, payload[0]))
            held[channel, first].append(track.presses[channel][-1])
        elif kind in (_NOTE_ON, _NOTE_OFF):
            releases[channel, first].append(tick)
            if not held[channel, first]:
                released_unpressed.add((channel, first))
                continue
            press = held[channel, first].popleft()
            press.end = tick
            pedalled.get(channel, []).append(press)
        elif (kind, first) == (_CONTROL, _BANK):
            track.banks.append((tick, channel, payload[0]))
        elif (kind, first) == (_CONTROL, _PEDAL) and payload[0] >= 64:
            pedalled.setdefault(channel, [])
        elif (kind, first) == (_CONTROL, _PEDAL):
            for press in pedalled.pop(channel, ()):
                press.damped = tick
        elif kind == _CONTROL and first in _ALL_OFF:
            for key in [key for key in held if key[0] == channel]:
                for press in held.pop(key):
                    press.end = tick
    for press in chain.from_iterable(pedalled.values()):
        press.damped = track.end
    for channel, pitch in released_unpressed:
        _drop_graces(track.presses.get(channel, []), pitch, releases[channel, pitch])
    for presses in track.presses.values():
        _release_at_next(presses, track.end)
    return track


def _drop_graces(presses: list[Press], pitch: int, releases: list[int]) -> None:
    """music21 releases a grace note before it presses it, which puts later notes out of step."""
    own = [press for press in presses if press.pitch == pitch]
    if len(own) == len(releases) and all(p.start <= t for p, t in zip(own, releases, strict=True)):
        for press, release in zip(own, releases, strict=True):
            press.end = release
        presses[:] = [p for p in presses if p.pitch != pitch or p.end > p.start] or presses


def _release_at_next(presses: list[Press], end: int) -> None:
    """A key that is never let go sounds until the next one."""
    onset = following = end
    for press in reversed(presses):
        if press.start < onset:
            following, onset = onset, press.start
        if press.end < 0:
            press.end = following


def _events(body: bytes) -> Iterator[tuple[int, int, int, bytes]]:
    """Each event's tick, status, first data byte (or meta type) and further bytes."""
    tick = place = running = 0
    try:
        while place < len(body):
            delta, place = _variable_number(body, place)
            tick += delta
            status = body[place]
            if status < 0x80:
                status = running
            else:
                place += 1
            first = 0
            if status == _META:
                first = body[place]
                length, place = _variable_number(body, place + 1)
            elif status in _SYSEX:
                length, place = _variable_number(body, place)
            elif status > 0xF0:
                length = _SYSTEM_DATA_LENGTHS.get(status, 0)
            else:
                running, first = status, min(127, body[place])
                length, place = int(status >> 4 not in (_PROGRAM, _PRESSURE)), place + 1
            if not status or place + length > len(body):
                raise DoinuError("midi-damaged")
            yield tick, status, first, body[place : place + length]
            place += length
            if (status, first) == (_META, Meta.END_OF_TRACK):
                return
    except IndexError:
        raise DoinuError("midi-damaged") from None


def _variable_number(body: bytes, start: int) -> tuple[int, int]:
    """The number, and the place after it."""
    value = 0
    for place in range(start, start + 4):
        value = value << 7 | body[place] & 0x7F
        if body[place] < 0x80:
            return value, place + 1
    raise DoinuError("midi-damaged")
