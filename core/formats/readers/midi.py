"""Read Standard MIDI Files. Each channel of each track is a part."""

from collections.abc import Sequence
from fractions import Fraction

from ...music.choices import Choices
from ...music.key import Key
from ...music.limits import check_length
from ...music.meter import FREE_METER, Meter
from ...music.note import Note
from ...music.piece import Bar, Part, Piece, Tone, WrittenKey
from ...music.spelling import spell
from ...music.timeline import Change, change_at, constant
from ..midi_marks import EXACT_BARS, FREE_METRE
from .midi_bars import Signatures, TimeOf, bars_of, keys_for, meters_in
from .midi_beat import Clock, Line
from .midi_drums import drum_channels
from .midi_events import Meta, MidiFile, Track, has_several_tunes, parse
from .midi_own import is_as_written
from .midi_rhythm import Rhythm
from .midi_signatures import DEFAULT_METER, in_force
from .midi_timing import SMPTE_TICKS, Rhythms, in_quarters, own_rhythms, quarter_lengths, rhythms_of
from .midi_words import Sung, agreement, own_words_in, singing, words_in
from .text import encoding_of
from .values import chosen_tune, is_tempo

_TEXTS = (Meta.TEXT, Meta.COPYRIGHT, Meta.TRACK_NAME, Meta.INSTRUMENT_NAME, Meta.LYRIC)
_LONGEST_IDLING = 16  # quarter notes; a lone track that runs on for longer was left recording
_UNSET_QUARTER = 0.5  # seconds


def count(data: bytes) -> int:
    return len(parse(data).tracks) if has_several_tunes(data) else 1


def titles(data: bytes) -> list[str]:
    return [tune.title for tune in _tunes(parse(data))]


def read(data: bytes, tune: int, choices: Choices) -> Piece:
    return chosen_tune(_tunes(parse(data)), tune).piece(choices)


def _tunes(file: MidiFile) -> list["_Tune"]:
    groups = [[track] for track in file.tracks] if file.tracks_are_tunes else [file.tracks]
    if file.counts_seconds:
        return [_Tune(in_quarters(tracks, file.ticks), SMPTE_TICKS) for tracks in groups]
    return [_Tune(tracks, int(file.ticks)) for tracks in groups]


class _Tune:
    def __init__(self, tracks: Sequence[Track], ticks: int) -> None:
        self.tracks, self.ticks = tracks, ticks
        texts = [data for track in tracks for kind in _TEXTS for _, data in track.metas[kind]]
        self.encoding = encoding_of(b" ".join(texts).replace(b"\0", b""))
        self.is_karaoke = any(text.startswith((b"@K", b"@T", b"@L")) for text in texts)
        self.is_free = FREE_METRE.encode() in texts
        self.has_exact_bars = EXACT_BARS.encode() in texts
        self.is_ours = (self.is_free or self.has_exact_bars) and is_as_written(tracks, ticks)
        # One entry for each part.
        self.owners = [track for track in tracks for _ in track.presses]
        self.presses = [presses for track in tracks for _, presses in sorted(track.presses.items())]
        self.drums = [
            channel in drums
            for track, drums in zip(tracks, drum_channels(tracks), strict=True)
            for channel in sorted(track.presses)
        ]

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

    def piece(self, choices: Choices) -> Piece:
        check_length(quarters=max(map(self._last_release, self.tracks), default=0))
        rhythms = self._rhythms(choices)
        signatures = self._signatures(rhythms, choices.signatures)
        parts = [
            Part(
                self._text([track], Meta.TRACK_NAME, Meta.INSTRUMENT_NAME),
                _tones(rhythm, keys),
                tuple(keys),
                is_drums=is_drums,
                warnings=rhythm.warnings,
            )
            for track, rhythm, keys, is_drums in zip(
                self.owners, rhythms.parts, signatures.keys, self.drums, strict=True
            )
        ]
        return Piece(
            parts=self._with_words(parts, rhythms.time_of),
            bars=self._bars(parts, signatures.meters, rhythms),
            tempos=self._tempos(rhythms),
            title=self.title,
            credit=self._text(self.tracks, Meta.COPYRIGHT),
            warnings=rhythms.warnings + signatures.warnings,
            is_performance=True,
            has_exact_bars=self.has_exact_bars and not rhythms.found,
        )

    def _last_release(self, track: Track) -> Fraction:
        ends = (press.end for presses in track.presses.values() for press in presses)
        return Fraction(max(ends, default=0), self.ticks)

    @property
    def _chosen_meter(self) -> Meter | None:
        meters = {meter for _, meter in meters_in(self.tracks)} - {DEFAULT_METER}
        return meters.pop() if len(meters) == 1 else None

    def _rhythms(self, choices: Choices) -> Rhythms:
        if self.is_ours:
            return own_rhythms(self.presses, self.ticks, choices.grid)
        lengths = {0: _UNSET_QUARTER} | dict(quarter_lengths(self.tracks))
        clock = Clock(self.ticks, Line.of_rates(lengths, self.ticks))
        return rhythms_of(self.presses, self.drums, clock, self._chosen_meter, choices)

    def _signatures(self, rhythms: Rhythms, as_written: bool | None) -> Signatures:
        written = meters_in(self.tracks)
        if rhythms.found:  # the file's barlines then mean nothing, and nor does its default metre
            written = [(0, meter) for meter in [self._chosen_meter] if meter]
        parts = max([4, *(meter.unit // 4 for _, meter in written)])
        times = [rhythms.time_of(tick) for tick, _ in written]
        if not self.is_ours:  # a signature that is a few ticks late belongs to its barline
            times = [
                t if 12 % t.denominator == 0 else Fraction(round(t * parts), parts) for t in times
            ]
        signatures = Signatures(
            [Change(time, meter) for time, (_, meter) in zip(times, written, strict=True)],
            [keys_for(track, self.tracks, rhythms.time_of) for track in self.owners],
        )
        if self.is_ours:
            return signatures.at_face_value()
        pitched = (r.notes for r, drums in zip(rhythms.parts, self.drums, strict=True) if not drums)
        return signatures.judged(list(pitched), as_written)

    def _tempos(self, rhythms: Rhythms) -> tuple[Change[float], ...]:
        if rhythms.found:
            return constant(float(round(60 / rhythms.found.timing.quarter)), guessed=True)
        lengths = quarter_lengths(self.tracks)
        tempos = [Change(rhythms.time_of(tick), round(60 / length, 2)) for tick, length in lengths]
        return tuple(tempo for tempo in in_force(tempos) if is_tempo(tempo.value))

    def _bars(
        self, parts: Sequence[Part], meters: Sequence[Change[Meter]], rhythms: Rhythms
    ) -> tuple[Bar, ...]:
        last_note = max((tone.end for part in parts for tone in part.sounds), default=Fraction(0))
        first_note = min((part.sounds[0].onset for part in parts if part.sounds), default=last_note)
        end = last_note if rhythms.found else self._end(last_note, rhythms.time_of)
        if self.is_free:
            return (Bar(Fraction(0), end, FREE_METER),)
        if meters := [meter for meter in meters if meter.time < end]:
            return tuple(bars_of(meters, first_note, end, self.has_exact_bars))
        return (Bar(Fraction(0), last_note, None),)

    def _end(self, last_note: Fraction, time_of: TimeOf) -> Fraction:
        """A closing rest shows as a track that ends squarely, some time after its last note."""
        playing = [track for track, drums in zip(self.owners, self.drums, strict=True) if not drums]
        last_tick = max((track.end for track in playing), default=0)
        if self.is_ours:
            return max(last_note, time_of(last_tick))
        end = Fraction(last_tick, self.ticks)
        all_agree = len(self.tracks) > 1 and len({track.end for track in self.tracks}) == 1
        is_meant = 24 % end.denominator == 0 and (all_agree or end - last_note <= _LONGEST_IDLING)
        silent_from = max([last_note, *map(self._last_release, playing)])
        return end if is_meant and end - silent_from >= Fraction(1, 8) else last_note

    def _words_in(self, track: Track) -> list[Sung]:
        if self.is_ours:
            return own_words_in(track)
        return words_in(track, self.is_karaoke, self.encoding)

    def _with_words(self, parts: list[Part], time_of: TimeOf) -> tuple[Part, ...]:
        """Each track's words go to the part that moves with them."""
        wordless = [index for index, part in enumerate(parts) if part.sounds]
        by_track = [(t, self._words_in(t)) for t in self.tracks]
        for track, words in sorted(by_track, key=lambda pair: -len(pair[1])):
            times = [time_of(word.tick) for word in words]
            candidates = [index for index in wordless if self.owners[index] is track]
            if not track.presses and len(wordless) == sum(bool(part.sounds) for part in parts):
                candidates = wordless
            if words and candidates:
                singer = max(candidates, key=lambda index: agreement(parts[index], times))
                wordless.remove(singer)
                parts[singer] = singing(parts[singer], words, times)
        return tuple(parts)


def _tones(rhythm: Rhythm, keys: Sequence[Change[WrittenKey]]) -> tuple[Tone, ...]:
    """Spelled by the signature for now; a melody is spelled again once its key is known."""
    majors = tuple(Change(key.time, Key(key.value.signature or 0)) for key in keys)
    majors = majors or constant(Key())
    return tuple(
        Tone(onset, Note(0, end - onset, spell(midi, change_at(majors, onset).value)))
        for onset, end, midi in sorted(rhythm.notes, key=lambda note: note[0])
    )
