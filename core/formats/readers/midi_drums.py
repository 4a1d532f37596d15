"""Which channels play drums: the tenth, and those that GS, XG or General MIDI 2 give a kit."""

import re
from collections.abc import Iterator, Sequence

from .midi_events import Track

_DRUM_CHANNEL = 9
_GM2_DRUMS, _GM2_MELODY, _XG_KITS = 120, 121, (126, 127)  # banks
_GS_RESET = re.compile(rb"\x41.\x42\x12\x40\x00\x7f", re.S)
_XG_ON = re.compile(rb"\x43.\x4c\x00\x00\x7e", re.S)
_GS_RHYTHM_PART = re.compile(rb"\x41.\x42\x12\x40([\x10-\x1f])\x15(.)", re.S)
_XG_PART_MODE = re.compile(rb"\x43.\x4c\x08([\x00-\x0f])\x07(.)", re.S)
_GS_CHANNELS = (9, *range(9), *range(10, 16))  # GS counts its drums as part 0


def drum_channels(tracks: Sequence[Track]) -> list[set[int]]:
    """For each track. What a track sets for its own channel outweighs what the others set."""
    exclusives = [data for track in tracks for _, data in track.exclusives]
    # In GS, XG's drum banks hold the instruments of older Roland modules.
    is_gs = any(map(_GS_RESET.match, exclusives)) and not any(map(_XG_ON.match, exclusives))
    shared = sorted(kit for track in tracks if not track.presses for kit in _kits(track, is_gs))
    drums = []
    for track in tracks:
        kits = {_DRUM_CHANNEL: True}
        for tick, channel, is_kit in (*shared, *_kits(track, is_gs)):
            if channel in track.presses and tick <= track.presses[channel][0].start:
                kits[channel] = is_kit
        drums.append({channel for channel, is_kit in kits.items() if is_kit})
    return drums


def _kits(track: Track, is_gs: bool) -> Iterator[tuple[int, int, bool]]:
    """When a channel is given drums, or has them taken away."""
    for tick, channel, bank in track.banks:
        if bank in (_GM2_DRUMS, _GM2_MELODY) or (bank in _XG_KITS and not is_gs):
            yield tick, channel, bank != _GM2_MELODY
    for tick, data in track.exclusives:
        if found := _GS_RHYTHM_PART.match(data):
            yield tick, _GS_CHANNELS[found[1][0] % 16], found[2] != b"\0"
        elif found := _XG_PART_MODE.match(data):
            yield tick, found[1][0], found[2] != b"\0"
