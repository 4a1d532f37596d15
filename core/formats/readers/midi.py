"""Read Standard MIDI Files. Each channel of each track is a part."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from math import ceil

from ...messages import Message, message
from ...music.choices import Choices
from ...music.key import Key, Mode
from ...music.limits import check_length
from ...music.meter import FREE_METER, Meter
from ...music.note import Note
from ...music.passes import without_restatements
from ...music.piece import Bar, Part, Piece, Tone, WrittenKey
from ...music.spelling import spell
from ...music.timeline import Change, change_at, constant
from ..midi_marks import EXACT_BARS, FREE_METRE
from .midi_events import Meta, MidiFile, Track, header_of, parse
from .midi_own import exact_rhythm, exact_time, is_as_written
from .midi_rhythm import Rhythm, nearest_time, written_rhythm
from .midi_words import Sung, words_in
from .text import encoding_of
from .values import chosen_tune, is_tempo, meter_of

_DRUM_CHANNEL = 9
_TEXTS = (Meta.TEXT, Meta.COPYRIGHT, Meta.TRACK_NAME, Meta.INSTRUMENT_NAME, Meta.LYRIC)
_MODES = {0: Mode.MAJOR, 1: Mode.MINOR}
_SYLLABLE_REACH = Fraction(1, 2)  # how far from its note a syllable may stand
_LONGEST_IDLING = 16  # quarter notes; a lone track that runs on for longer was left recording


def count(data: bytes) -> int:
    _, track_count, tracks_are_tunes = header_of(data)
    return len(parse(data).tracks) if tracks_are_tunes and track_count > 1 else 1


def titles(data: bytes) -> list[str]:
    return [tune.title for tune in _tunes(parse(data))]


def read(data: bytes, tune: int, choices: Choices) -> Piece:
    return chosen_tune(_tunes(parse(data)), tune).piece()


def _tunes(file: MidiFile) -> list["_Tune"]:
    groups = [[track] for track in file.tracks] if file.tracks_are_tunes else [file.tracks]
    return [_Tune(tracks, file.ticks) for tracks in groups]


class _Tune:
    def __init__(self, tracks: Sequence[Track], ticks: int) -> None:
        self.tracks, self.ticks = tracks, ticks
        texts = [data for track in tracks for kind in _TEXTS for _, data in track.metas[kind]]
        self.encoding = encoding_of(b" ".join(texts).replace(b"\0", b""))
        self.is_karaoke = any(text.startswith((b"@K", b"@T", b"@L")) for text in texts)
        self.is_free = FREE_METRE.encode() in texts
        self.has_exact_bars = EXACT_BARS.encode() in texts
        self.is_ours = (self.is_free or self.has_exact_bars) and is_as_written(tracks, ticks)
        self._time_of = exact_time if self.is_ours else nearest_time
        self._rhythm_of = exact_rhythm if self.is_ours else written_rhythm

    def _text(self, tracks: Sequence[Track], *kinds: Meta, start: bytes = b"") -> str:
        found = (data for track in tracks for kind in kinds for _, data in track.metas[kind])
        data = next((data.removeprefix(start) for data in found if data.startswith(start)), b"")
        return " ".join(data.decode(self.encoding, errors="replace").replace("\0", "").split())

    @property
    def title(self) -> str:
        karaoke_title = self._text(self.tracks, Meta.TEXT, start=b"@T")
        # The first track is named for the piece, unless it is one of several that play.
        names_a_part = len(self.tracks) > 1 and self.tracks[0].presses
        return karaoke_title or (
            "" if names_a_part else self._text(self.tracks[:1], Meta.TRACK_NAME)
        )

    def piece(self) -> Piece:
        check_length(quarters=max((self._last_release(t) for t in self.tracks), default=0))
        parts = []
        for track in self.tracks:
            name = self._text([track], Meta.TRACK_NAME, Meta.INSTRUMENT_NAME)
            keys = self._keys([track]) or self._keys(self.tracks)
            for channel, presses in sorted(track.presses.items()):
                rhythm = self._rhythm_of(presses, self.ticks)
                part = Part(name, _tones(rhythm, keys), keys, warnings=tuple(_warnings(rhythm)))
                parts.append(replace(part, is_drums=channel == _DRUM_CHANNEL))
        return Piece(
            parts=self._with_words(parts),
            bars=tuple(self._bars(parts)),
            tempos=self._tempos(),
            title=self.title,
            credit=self._text(self.tracks, Meta.COPYRIGHT),
            is_performance=True,
            has_exact_bars=self.has_exact_bars,
        )

    def _last_release(self, track: Track) -> Fraction:
        ends = (press.end for presses in track.presses.values() for press in presses)
        return Fraction(max(ends, default=0), self.ticks)

    def _timed(
        self, tracks: Sequence[Track], kind: Meta, size: int
    ) -> list[tuple[Fraction, bytes]]:
        """Of several at one time, the last counts."""
        events = (event for track in tracks for event in track.metas[kind] if len(event[1]) >= size)
        return sorted({self._time_of(tick, self.ticks): data for tick, data in events}.items())

    def _keys(self, tracks: Sequence[Track]) -> tuple[Change[WrittenKey], ...]:
        keys = []
        for time, data in self._timed(tracks, Meta.KEY_SIGNATURE, 2):
            signature, mode = int.from_bytes(data[:1], signed=True), _MODES.get(data[1])
            if abs(signature) <= 7:
                tonic = signature + mode.value if mode else None
                keys.append(Change(time, WrittenKey(signature, tonic)))
        return tuple(keys)

    def _tempos(self) -> tuple[Change[float], ...]:
        tempos = (
            Change(time, round(60e6 / max(1, int.from_bytes(data[:3])), 2))
            for time, data in self._timed(self.tracks, Meta.TEMPO, 3)
        )
        return tuple(tempo for tempo in tempos if is_tempo(tempo.value))

    def _bars(self, parts: Sequence[Part]) -> Iterator[Bar]:
        last_note = max((tone.end for part in parts for tone in part.sounds), default=Fraction(0))
        first_note = min((part.sounds[0].onset for part in parts if part.sounds), default=last_note)
        end = self._end(last_note)
        if self.is_free:
            yield Bar(Fraction(0), end, FREE_METER)
            return
        signatures = self._timed(self.tracks, Meta.TIME_SIGNATURE, 2)
        meters = [
            Change(time, meter)
            for time, data in signatures
            if time < end and (meter := meter_of([data[0]], 2 ** data[1]))
        ]
        if not meters:
            yield Bar(Fraction(0), last_note, None)
            return
        meters[0] = replace(meters[0], time=Fraction(0))
        if not self.has_exact_bars and _opens_with_upbeat_bar(meters, first_note):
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

    def _end(self, last_note: Fraction) -> Fraction:
        """A closing rest shows as a track that ends squarely, some time after its last note."""
        playing = [track for track in self.tracks if track.presses.keys() - {_DRUM_CHANNEL}]
        last_tick = max((track.end for track in playing), default=0)
        if self.is_ours:
            return max(last_note, exact_time(last_tick, self.ticks))
        end = Fraction(last_tick, self.ticks)
        all_agree = len(self.tracks) > 1 and len({track.end for track in self.tracks}) == 1
        is_meant = 24 % end.denominator == 0 and (all_agree or end - last_note <= _LONGEST_IDLING)
        silent_from = max([last_note, *map(self._last_release, playing)])
        return end if is_meant and end - silent_from >= Fraction(1, 8) else last_note

    def _with_words(self, parts: list[Part]) -> tuple[Part, ...]:
        """Each track's words go to the part that moves with them."""
        owners = [track for track in self.tracks for _ in track.presses]
        wordless = [index for index, part in enumerate(parts) if part.sounds]
        by_track = [(t, words_in(t, self.is_karaoke, self.encoding)) for t in self.tracks]
        for track, words in sorted(by_track, key=lambda pair: -len(pair[1])):
            times = [self._time_of(word.tick, self.ticks) for word in words]
            candidates = [index for index in wordless if owners[index] is track]
            if not track.presses and len(wordless) == sum(bool(part.sounds) for part in parts):
                candidates = wordless
            if words and candidates:
                singer = max(candidates, key=lambda index: _agreement(parts[index], times))
                wordless.remove(singer)
                parts[singer] = _singing(parts[singer], words, times)
        return tuple(parts)


def _opens_with_upbeat_bar(meters: Sequence[Change[Meter]], first_note: Fraction) -> bool:
    """Notation programs give an upbeat a short bar with a signature of its own."""
    first, later = meters[0].value, [change.value for change in meters[1:]]
    if not later or first_note or meters[1].time != first.bar_length:
        return False
    is_short = 2 * first.bar_length < later[0].bar_length
    return is_short or (first.bar_length < later[0].bar_length and first not in later)


def _tones(rhythm: Rhythm, keys: tuple[Change[WrittenKey], ...]) -> tuple[Tone, ...]:
    """Spelled by the signature for now; a melody is spelled again once its key is known."""
    majors = tuple(Change(key.time, Key(key.value.signature or 0)) for key in keys)
    majors = majors or constant(Key())
    return tuple(
        Tone(onset, Note(0, end - onset, spell(midi, change_at(majors, onset).value)))
        for onset, end, midi in sorted(rhythm.notes, key=lambda note: note[0])
    )


def _agreement(part: Part, times: Sequence[Fraction]) -> float:
    onsets = {tone.onset for tone in part.tones}
    return len(onsets.intersection(times)) / (len(part.tones) + 3 * len(times))


def _singing(part: Part, words: Sequence[Sung], times: Sequence[Fraction]) -> Part:
    tones = list(part.tones)
    onsets = [tone.onset for tone in tones]
    sung: dict[int, Sung] = {}
    for word, time in zip(words, times, strict=True):
        after = bisect_left(onsets, time)
        near = (bisect_left(onsets, onset) for onset in onsets[max(0, after - 1) : after + 1])
        place = min(near, key=lambda place: abs(onsets[place] - time))
        if abs(onsets[place] - time) <= _SYLLABLE_REACH:
            sung.setdefault(place, word)
    for (place, word), following in zip(sung.items(), [*sung, len(tones)][1:], strict=True):
        tones[place] = replace(
            tones[place], note=replace(tones[place].note, lyrics=(word.syllable,))
        )
        if word.ends_line:
            last = _end_of_melisma(tones, place, following)
            tones[last] = replace(tones[last], note=replace(tones[last].note, ends_phrase=True))
    return replace(part, tones=tuple(tones))


def _end_of_melisma(tones: Sequence[Tone], place: int, stop: int) -> int:
    while place + 1 < stop and tones[place + 1].onset <= tones[place].end:
        place += 1
    return place


def _warnings(rhythm: Rhythm) -> Iterator[Message]:
    if rhythm.was_loose:
        yield message("rhythm-rounded")
    if rhythm.has_lost_notes:
        yield message("short-notes-dropped")
