"""A whole piece laid out in bars: every pitched part, with its staves, voices and chords.

Each voice is written as a melody of its top notes, and the other notes of its chords hang on those.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby, pairwise
from math import ceil
from typing import NamedTuple

from ..music.choices import Choices
from ..music.excerpt import numbered_bars
from ..music.extraction import as_written
from ..music.line import events_of, with_ties_joined
from ..music.melody import Melody
from ..music.meter import Meter
from ..music.note import NO_MARKS
from ..music.piece import Part, Piece, Tone
from ..music.pitch import Pitch
from ..music.spelling import spell
from ..music.timeline import Change, Timeline, moved_timeline
from .bars import Notation
from .staff import Accidentals, clef_for
from .written import Bar, Clef, WrittenNote

_MOST_VOICES = 3  # on a staff
_MIDDLE_C = 60
_FREE_BAR = 8  # quarter notes, after which a line may break where there are no barlines

Chord = list[Tone]  # highest first


class WrittenVoice(NamedTuple):
    bar: Bar
    below: tuple[tuple[WrittenNote, ...], ...]  # the rest of each note's chord


@dataclass(frozen=True)
class _Voice:
    notation: Notation
    below: dict[Fraction, list[Pitch]]  # by onset


@dataclass(frozen=True)
class Staff:
    part: int
    clef: Clef
    voices: tuple[_Voice, ...]

    def bar(self, index: int) -> list[WrittenVoice]:
        """The voices that sound in it, or else the first."""
        bars = [(voice, voice.notation.bar(index)) for voice in self.voices]
        bars = [(v, bar) for v, bar in bars if any(note.pitch for note in bar.notes)] or bars[:1]
        chords = [[_chord(voice, note) for note in bar.notes] for voice, bar in bars]
        accidentals = Accidentals(restate=False)  # which hold across the voices
        for chord in sorted((c for line in chords for c in line), key=lambda c: c[0].onset):
            for place, note in enumerate(chord):
                shows = note.pitch and accidentals.shows(note.pitch, note.key, tied=note.tied_from)
                chord[place] = replace(note, shows_accidental=bool(shows))
        return [
            WrittenVoice(
                replace(bar, notes=tuple(chord[0] for chord in line)),
                tuple(tuple(chord[1:]) for chord in line),
            )
            for (_, bar), line in zip(bars, chords, strict=True)
        ]


class FullScore:
    def __init__(self, piece: Piece, choices: Choices) -> None:
        guide = as_written(piece, choices)  # its keys and barlines serve every part
        shift = guide.end - piece.length
        first = min(piece.parts[index].sounds[0].onset for index in piece.pitched_parts)
        bar = guide.meter.bar_length or Fraction(1)
        lead = bar * ceil(
            max(Fraction(0), -(first + shift)) / bar
        )  # for parts that start before the guide
        self._shift, self._is_performance = shift + lead, piece.is_performance
        self._signs = [replace(sign, time=sign.time + self._shift) for sign in piece.form.signs]
        self._end = guide.end + lead
        self._frame = Melody(
            (),
            min(guide.start + lead, first + self._shift),
            moved_timeline(guide.keys, lead),
            _with_breaks(moved_timeline(guide.meters, lead), self._end),
        )
        self.staves = [
            self._staff(index, tones)
            for index in piece.pitched_parts
            for tones in _by_staff(piece.parts[index], piece.is_performance)
        ]
        numbered = numbered_bars(piece, guide)
        starts = [each.start + self._shift for each in numbered]
        self.edges = self.staves[0].voices[0].notation.edges
        self.numbers = [
            numbered[max(0, bisect_right(starts, t) - 1)].number for t in self.edges[:-1]
        ]

    def _staff(self, part: int, tones: Sequence[Tone]) -> Staff:
        moved = (replace(tone, onset=tone.onset + self._shift) for tone in with_ties_joined(tones))
        heard = [self._spelled(tone) for tone in moved if tone.onset < self._end]
        clef = clef_for(Melody(tuple(tone.note for tone in heard)))
        return Staff(part, clef, tuple(map(self._voice, _voices(heard, self._end))))

    def _spelled(self, tone: Tone) -> Tone:
        if not self._is_performance:
            return tone
        pitch = spell(tone.height, self._frame.key_at(tone.onset))
        return replace(tone, note=replace(tone.note, pitch=pitch))

    def _voice(self, chords: Sequence[Chord]) -> _Voice:
        start = self._frame.start
        line = [replace(chord[0], onset=chord[0].onset - start) for chord in chords]
        melody = replace(self._frame, events=events_of(line, (), (), (), self._end - start))
        below = {c[0].onset: [tone.note.pitch for tone in c[1:] if tone.note.pitch] for c in chords}
        return _Voice(Notation(melody, self._signs, breaths=False), below)


def _by_staff(part: Part, is_performance: bool) -> list[list[Tone]]:
    """MIDI has no staves, so a part for two hands is divided at middle C."""
    low = sum(tone.height < _MIDDLE_C - 5 for tone in part.sounds)
    high = sum(tone.height > _MIDDLE_C + 4 for tone in part.sounds)
    has_hands = is_performance and part.is_polyphonic and 12 * min(low, high) > len(part.sounds)

    def staff_of(tone: Tone) -> int:
        return tone.height < _MIDDLE_C if has_hands else tone.staff

    return [list(tones) for _, tones in groupby(sorted(part.sounds, key=staff_of), staff_of)]


def _with_breaks(meters: Timeline[Meter], end: Fraction) -> Timeline[Meter]:
    return tuple(
        Change(change.time + _FREE_BAR * step, change.value)
        for change, until in pairwise((*meters, Change(end, Meter())))
        for step in range(max(1, (until.time - change.time) // _FREE_BAR * change.value.is_free))
    )


def _voices(tones: Iterable[Tone], end: Fraction) -> list[list[Chord]]:
    """Each chord goes to the first voice that is silent. With none left, a held note gives way."""
    chords: dict[tuple[Fraction, Fraction, int], Chord] = defaultdict(list)
    for tone in sorted(tones, key=lambda tone: (tone.onset, tone.voice, -tone.height)):
        chords[tone.onset, tone.end, tone.voice].append(_until(tone, end))
    voices: list[list[Chord]] = [[]]
    for chord in chords.values():
        onset = chord[0].onset
        voice = next((v for v in voices if not v or v[-1][0].end <= onset), None)
        if voice is None and len(voices) < _MOST_VOICES:
            voices.append(voice := [])
        elif voice is None:
            voice = min(voices, key=lambda voice: voice[-1][0].onset)
            if voice[-1][0].onset == onset:
                voice[-1] += chord
                continue
            voice[-1][0] = _until(voice[-1][0], onset)
        voice.append(chord)
    return voices


def _until(tone: Tone, end: Fraction) -> Tone:
    if tone.end <= end:
        return tone
    return replace(tone, note=replace(tone.note, duration=end - tone.onset))


def _chord(voice: _Voice, top: WrittenNote) -> list[WrittenNote]:
    onset = voice.notation.melody.event_times[top.place]
    bare = replace(top, marks=NO_MARKS, lyrics=(), beams=(), tempos=())
    return [top, *(replace(bare, pitch=pitch) for pitch in voice.below.get(onset, ()))]
