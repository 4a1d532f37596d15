"""The keys and bars that a MIDI file's signatures give."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil

from ...messages import Message, message
from ...music.key import Mode
from ...music.limits import check_length
from ...music.meter import Meter
from ...music.passes import without_restatements
from ...music.piece import Bar, WrittenKey
from ...music.timeline import Change
from .midi_events import Meta, Notes, Track
from .midi_signatures import DEFAULT_KEY, Verdict, in_force, judged_keys, judged_meters
from .values import meter_of

TimeOf = Callable[[int], Fraction]

_MODES = {0: Mode.MAJOR, 1: Mode.MINOR}


def meters_in(tracks: Sequence[Track]) -> list[tuple[int, Meter]]:
    events = _events(tracks, Meta.TIME_SIGNATURE)
    return [(tick, meter) for tick, data in events if (meter := meter_of([data[0]], 2 ** data[1]))]


def keys_for(track: Track, tracks: Sequence[Track], time_of: TimeOf) -> list[Change[WrittenKey]]:
    """A track's own, as a transposing instrument has them, unless those are only the default."""
    own = _keys_in([track], time_of)
    if any(key.value != DEFAULT_KEY for key in own):
        return own
    silent = [other for other in tracks if not other.presses]
    return _keys_in([*silent, track], time_of) or _keys_in(tracks, time_of)


def _keys_in(tracks: Sequence[Track], time_of: TimeOf) -> list[Change[WrittenKey]]:
    keys = []
    for tick, data in _events(tracks, Meta.KEY_SIGNATURE):
        signature, mode = int.from_bytes(data[:1], signed=True), _MODES.get(data[1])
        if abs(signature) <= 7:
            tonic = signature + mode.value if mode else None
            keys.append(Change(time_of(tick), WrittenKey(signature, tonic)))
    return keys


def _events(tracks: Sequence[Track], kind: Meta) -> list[tuple[int, bytes]]:
    events = (event for track in tracks for event in track.metas[kind] if len(event[1]) >= 2)
    return sorted(events, key=lambda event: event[0])


@dataclass(frozen=True)
class Signatures:
    meters: list[Change[Meter]]
    keys: list[list[Change[WrittenKey]]]  # for each part
    warnings: tuple[Message, ...] = ()

    def at_face_value(self) -> "Signatures":
        return Signatures(in_force(self.meters), list(map(in_force, self.keys)))

    def judged(self, parts: Sequence[Notes], as_written: bool | None) -> "Signatures":
        """Strays of the two kinds come together, so each kind casts doubt on the other."""
        if len(self.meters) < 2 and all(len(keys) < 2 for keys in self.keys):
            return self
        notes = sorted(note for part in parts for note in part)
        keyed = [tuple(keys) for keys in self.keys]
        suspects = {time for keys in set(keyed) for time in judged_keys(keys, notes).stray_times}
        meters = judged_meters(self.meters, notes, suspects)
        verdicts = {keys: judged_keys(keys, notes, meters.stray_times) for keys in set(keyed)}
        return Signatures(
            meters.chosen(as_written),
            [verdicts[keys].chosen(as_written) for keys in keyed],
            tuple(_warnings(meters, list(verdicts.values()), as_written)),
        )


def _warnings(
    meters: Verdict[Meter], keys: Sequence[Verdict[WrittenKey]], as_written: bool | None
) -> Iterator[Message]:
    for fate in ("dropped", "kept"):
        kinds = ["meters"] * (meters.fate(as_written) == fate)
        kinds += ["keys"] * any(verdict.fate(as_written) == fate for verdict in keys)
        if kinds:
            signatures = message("default-" + "-and-".join(kinds))
            yield message(f"stray-signatures-{fate}", signatures=signatures)


def bars_of(
    signatures: Sequence[Change[Meter]], first_note: Fraction, end: Fraction, are_exact: bool
) -> Iterator[Bar]:
    meters = [replace(signatures[0], time=Fraction(0)), *signatures[1:]]
    if not are_exact and _opens_with_upbeat_bar(meters, first_note):
        meters[0] = replace(meters[0], value=meters[1].value)
    else:
        meters = without_restatements(meters)
    bar_count = 0
    for change, until in zip(meters, [*(m.time for m in meters[1:]), end], strict=True):
        length = change.value.bar_length
        bars = ceil((until - change.time) / length)
        check_length(bars=(bar_count := bar_count + bars))
        start = change.time
        for later in range(bars)[::-1]:
            yield Bar(start, length if later else until - start, change.value)
            start += length


def _opens_with_upbeat_bar(meters: Sequence[Change[Meter]], first_note: Fraction) -> bool:
    """Notation programs give an upbeat a short bar with a signature of its own."""
    first, later = meters[0].value, [change.value for change in meters[1:]]
    if not later or first_note or meters[1].time != first.bar_length:
        return False
    is_short = 2 * first.bar_length < later[0].bar_length
    return is_short or (first.bar_length < later[0].bar_length and first not in later)
