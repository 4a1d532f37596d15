"""A melody laid out in bars. Each bar is worked out alone, so a long tune can be read anywhere."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import groupby, pairwise

from ..music.form import Sign, SignKind
from ..music.key import Key
from ..music.melody import Melody
from ..music.meter import Meter
from ..music.note import Note
from ..music.timeline import change_at
from .bar_rhythm import bar_rhythm, in_ticks
from .beams import bar_beams
from .staff import Accidentals, clef_for
from .ties import NO_TIES, Ties, share_of
from .words import extenders_ending, syllables_at
from .written import Bar, TempoMark, WrittenNote

_OPENING = {SignKind.START_REPEAT, SignKind.START_ENDING, SignKind.SEGNO, SignKind.CODA}


class Notation:
    """The bars of a melody as it stands. To write its repeats, pass what `folded` returns."""

    def __init__(
        self,
        melody: Melody,
        signs: Sequence[Sign] = (),
        ties: Ties = NO_TIES,
        *,
        breaths: bool = True,
    ) -> None:
        self.melody = melody
        self.clef = clef_for(melody)
        self.signs = signs
        self._ties = ties
        self._shows_breaths = breaths
        self.verses = max((len(event.lyrics) for event in melody.events), default=0)
        self._tempos = _printed_tempos(melody)
        first = max(0, bisect_right(melody.barlines, melody.start) - 1)
        # Each bar's start, and then the end of the last.
        self.edges = (*melody.barlines[first:], melody.end) if melody.events else ()
        self._meters = [change_at(melody.meters, time).value for time in self.edges[:-1]]
        self._numbers, self._missing = self._count_bars()

    def __len__(self) -> int:
        return len(self._meters)

    def __iter__(self) -> Iterator[Bar]:
        return map(self.bar, range(len(self)))

    @cached_property
    def slur_places(self) -> list[int]:
        """Of the events that start or end a slur."""
        marks = (event.marks for event in self.melody.events)
        return [place for place, mark in enumerate(marks) if mark.starts_slur or mark.ends_slur]

    def bar(self, index: int) -> Bar:
        start, end = max(self.edges[index], self.melody.start), self.edges[index + 1]
        meter = self._meters[index]
        return Bar(
            self._numbers[index],
            meter,
            self._notes(meter, start, end, origin=self.edges[index] - self._missing[index]),
            is_partial=end - start < meter.bar_length,
            is_last=index == len(self) - 1,
            is_divided=any(self._missing[index + 1 : index + 2])
            and all(sign.time != end for sign in self.signs),
            opening_signs=tuple(
                sign
                for sign in self.signs
                if sign.kind in _OPENING and max(sign.time, self.melody.start) == start
            ),
            closing_signs=tuple(
                sign for sign in self.signs if sign.kind not in _OPENING and sign.time == end
            ),
        )

    def _count_bars(self) -> tuple[list[int], list[Fraction | int]]:
        """Each bar's number, and the beats before it where it completes a short bar."""
        numbers: list[int] = []
        missing: list[Fraction | int] = []
        number = -1 if self.edges and self.melody.start > self.edges[0] else 0
        unfinished: Fraction | int = 0
        for meter, (start, end) in zip(self._meters, pairwise(self.edges), strict=True):
            length, full = end - start, meter.bar_length
            completes = bool(unfinished) and unfinished + length == full
            number += not completes
            numbers.append(number)
            missing.append(unfinished if completes else 0)
            unfinished = length if length < full and not completes else 0
        return numbers, missing

    def _notes(
        self, meter: Meter, start: Fraction, end: Fraction, origin: Fraction
    ) -> tuple[WrittenNote, ...]:
        melody, events, times = self.melody, self.melody.events, self.melody.event_times
        places = range(bisect_right(times, start) - 1, bisect_left(times, end))
        spans = (start, *times[places.start + 1 : places.stop], end)
        rests = tuple(event.pitch is None for event in events[places.start : places.stop])
        rhythm = bar_rhythm(meter, *in_ticks(spans, origin), rests)
        onsets = [
            spans[sound] if is_first else origin + figure.position
            for sound, figure, is_first, _ in rhythm
        ] + [end]
        runs_in, runs_on = times[places.start] < start, times[places.stop] > end
        firsts = [is_first and (sound > 0 or not runs_in) for sound, _, is_first, _ in rhythm]
        lasts = [after.is_first for after in rhythm[1:]] + [not runs_on]
        breaths = [
            last and events[places[each.sound]].ends_phrase and not melody.phrases_guessed
            for each, last in zip(rhythm, lasts, strict=True)
        ]
        keys: list[Key] = []
        for (_, figure, _, _), onset in zip(rhythm, onsets, strict=False):
            is_inside_tuplet = figure.tuplet and not figure.tuplet.starts
            keys.append(keys[-1] if is_inside_tuplet else melody.key_at(onset))
        breaks = [breaths[i] or key != after for i, (key, after) in enumerate(pairwise(keys))]
        beams = [each.beams for each in rhythm]
        if any(breaks):
            figures = [each.figure for each in rhythm]
            beams = bar_beams(meter, figures, [rests[each.sound] for each in rhythm], breaks)
        has_tempo = bool(self._tempos_within(start, end))
        arriving, leaving = self._ties.arriving, self._ties.leaving
        accidentals = Accidentals(restate=meter.is_free)
        notes = []
        for index, (sound, figure, _, _) in enumerate(rhythm):
            place, event, onset = places[sound], events[places[sound]], onsets[index]
            first, last, key = firsts[index], lasts[index], keys[index]
            marks = event.marks
            if not (first and last):
                marks = share_of(marks, onset - times[place], figure.duration, last=last)
            lyrics = syllables_at(events, place) if first else ()
            if last and self.verses:
                lyrics += extenders_ending(events, place, self.verses, tied=not first)
            graces = tuple(accidentals.shows(grace.pitch, key) for grace in marks.graces)
            pitch, ends = event.pitch, onsets[index + 1]
            notes.append(
                WrittenNote(
                    place,
                    onset,
                    figure,
                    pitch,
                    key,
                    marks,
                    tied_from=pitch is not None and (not first or _is_among(onset, arriving)),
                    tied_on=pitch is not None and (not last or _is_among(ends, leaving)),
                    shows_accidental=bool(pitch and accidentals.shows(pitch, key, tied=not first)),
                    grace_accidentals=graces,
                    beams=beams[index],
                    lyrics=lyrics,
                    tempos=self._tempos_within(onset, ends) if has_tempo else (),
                    breath=breaths[index] and self._shows_breaths,
                )
            )
        return tuple(notes)

    def _tempos_within(self, start: Fraction, end: Fraction) -> tuple[TempoMark, ...]:
        first, stop = (bisect_left(self._tempos, (time,)) for time in (start, end))
        return tuple(TempoMark(time - start, tempo) for time, tempo in self._tempos[first:stop])


def with_a_bar(melody: Melody) -> Melody:
    """A melody without events becomes one empty bar."""
    if melody.events:
        return melody
    meter, elapsed = melody.place_in_bar(melody.start)
    length = Meter().bar_length if meter.is_free else meter.bar_length - elapsed
    return replace(melody, events=(Note(0, length),))


def _is_among(time: Fraction, times: frozenset[Fraction]) -> bool:
    return bool(times) and time in times  # hashing a fraction is slow


def _printed_tempos(melody: Melody) -> list[tuple[Fraction, float]]:
    """The given tempos, each where it starts to differ."""
    given = {
        max(change.time, melody.start): change.value
        for change in melody.tempos
        if not change.guessed
    }
    return [next(same) for _, same in groupby(given.items(), key=lambda item: item[1])]
