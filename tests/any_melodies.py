"""Seeded melodies that use everything a melody can hold, for the tests of writing and reading."""

from dataclasses import replace
from fractions import Fraction
from itertools import accumulate, pairwise
from random import Random

from doinu.core.music.form import Leg, Sign, SignKind
from doinu.core.music.key import Key, Mode
from doinu.core.music.melody import Melody
from doinu.core.music.meter import FREE_METER, Meter
from doinu.core.music.note import ChordSymbol, Grace, Marks, Note, Ornament, Syllable
from doinu.core.music.pitch import Pitch, alter_of, letter_of
from doinu.core.music.timeline import Change
from doinu.core.music.unfolding import form_of
from doinu.core.notation.chords import SUFFIXES
from tests.random_melodies import METERS, USUAL

# Each * is a section of music.
FORMS = (
    "*",
    "* * *",
    "* :|",
    "* :| |: * :|",
    "* |: * :| *",
    "* |: * :|3 *",
    "* [1 * ] :| [2 * ] *",
    "* |: * [1 * ] :| [2 * ] |: * [1 * ] :| [2 * ]",
    "* |: * [1,2 * ] :| [3 * ]",
    "* fine * D.C.",
    "* :| fine |: * :| D.C.",
    "* segno * fine * D.S.",
    "* segno * to-coda * D.S. coda *",
    "* to-coda * D.C. coda *",
)
_SIGNS = {
    "|:": SignKind.START_REPEAT,
    ":|": SignKind.END_REPEAT,
    "[": SignKind.START_ENDING,
    "]": SignKind.END_ENDING,
    "segno": SignKind.SEGNO,
    "coda": SignKind.CODA,
    "to-coda": SignKind.TO_CODA,
    "fine": SignKind.FINE,
    "D.C.": SignKind.DA_CAPO,
    "D.S.": SignKind.DAL_SEGNO,
}
_METERS = (*METERS, Meter(2, 2), Meter(2, 4), Meter(9, 8), Meter(5, 8, (3, 2)), Meter(11, 16))
_CELLS = (*USUAL, "1/2 1/2", "3/4 1/4", "1/4 3/4", "7/4 1/4", "2/3 2/3 2/3", "1/6 1/6 1/6", "13")
_RARE_CELLS = ("1/5 " * 5, "2/7 4/7 1/7", "3/10 " * 5, "1/32 1/32 1/16", "1/11 10/11", "4/45 41/45")
TEXTS = (
    *("bat", "bi", "Iñaki", "żółć", "歌", "l'eau", "1.", "eta bi", "50%", "a\\b", "end\\", "\\~n"),
    *('"so"', "e-mail", "-", "_", "*", "a*", "~", "a~b", "|", "<b>", "a&b", "&amp;", "[K:G]", "$1"),
    *("%%MIDI", "w:", "\\u0041", "a]", "+:", "(x)", "/la", "@T"),
)


class _Composer:
    """Writes sections on the written clock, and then sings them in the order of the signs."""

    def __init__(self, seed, rare):
        self.random = random = Random(seed)
        self.cells = _CELLS + _RARE_CELLS * rare
        self.form = random.choice(FORMS).split()
        self.meter = random.choice((*_METERS, FREE_METER))
        eighths = int(2 * self.meter.bar_length)
        self.start = Fraction(random.randrange(eighths) if eighths and self.chance(0.5) else 0, 2)
        # After an upbeat every section has one, so that signs stand in mid-bar, as in a reel.
        self.is_steady = self.start > 0 and len(self.form) > 1
        self.time, self.bars, self.notes, self.openings = self.start, [], [], []
        self.held = []  # where a note is tied into the endings
        self.keys = [Change(Fraction(0), self.key())]
        self.tempos = [Change(Fraction(0), float(random.randint(40, 200)))]
        self.octave = random.choice((2, 3, 4, 4, 4, 5))
        self.verses = random.choice((0, 0, 1, 2, 3))
        self.silence = random.choice((0, 0.1, 0.1, 0.3))
        self.ornate = random.choice((0, 0.1, 0.3))

    def chance(self, probability):
        return self.random.random() < probability

    def key(self):
        return Key.of_signature(self.random.randint(-7, 7), self.random.choice(list(Mode)))

    def text(self):
        return self.random.choice(TEXTS)

    def pitch(self):
        scale = self.keys[-1].value.scale
        name = self.random.choice(range(-15, 20) if self.chance(0.2) else scale)
        octave = self.octave + self.random.randint(0, 1)
        return Pitch.written(letter_of(name), alter_of(name), octave)

    def chord(self, duration):
        random = self.random
        bass = random.randint(-6, 10) if self.chance(0.2) else None
        offset = Fraction(1) if duration > 1 and self.chance(0.5) else Fraction(0)
        return ChordSymbol(
            random.randint(-6, 10), random.choice(list(SUFFIXES)), bass, None, offset
        )

    def note(self, duration, *, sounds):
        random, ornate = self.random, self.ornate
        chords = (self.chord(duration),) if self.chance(ornate) else ()
        if not sounds and self.chance(self.silence):
            return Note(0, duration, marks=Marks(chords=chords))
        graces = tuple(
            Grace(self.pitch(), Fraction(1, random.choice((2, 4, 8))), self.chance(0.3))
            for _ in range(random.randint(1, 3) * self.chance(ornate))
        )
        ornaments = tuple(random.sample(list(Ornament), random.randint(1, 2) * self.chance(ornate)))
        marks = Marks(graces, ornaments, chords, fermata=self.chance(ornate / 3))
        return Note(0, duration, self.pitch(), marks=marks, ends_phrase=self.chance(0.15))

    def add_bars(self):
        """Returns where they end."""
        time, count = self.time, self.random.randint(2, 4)
        if self.is_steady:
            return time + (count - 1) * self.meter.bar_length
        for index in range(count):
            if self.bars and self.chance(0.15):
                self.meter = self.random.choice((*_METERS, FREE_METER))
            self.bars.append(Change(time, self.meter))
            length = self.meter.bar_length or Fraction(self.random.randint(3, 40), 2)
            is_short = index == 1 and count > 2 and self.chance(0.2)
            time += length - (
                Fraction(1, 2) if is_short else self.start if len(self.bars) == 1 else 0
            )
        return time

    def add_section(self):
        first, end = len(self.notes), self.add_bars()
        self.openings.append(Change(self.time, None))
        while self.time < end:
            cell = [Fraction(length) for length in self.random.choice(self.cells).split()]
            if self.notes and self.chance(0.03):
                self.keys.append(Change(self.time, self.key()))
            if self.notes and self.chance(0.03):
                time = self.time + (min(cell[0], end - self.time) > 1)  # during a long note
                self.tempos.append(Change(time, float(self.random.randint(40, 200))))
            for duration in cell if self.time + sum(cell) <= end else [end - self.time]:
                self.notes.append(
                    Change(self.time, self.note(duration, sounds=len(self.notes) == first))
                )
                self.time += duration

    def add_slurs(self):
        """Some reach across a sign, and so are sung on only some of the passes."""
        for first in range(0, len(self.notes) - 4, 4):
            places = sorted(self.random.sample(range(first, first + 5), 2))
            if self.chance(2 * self.ornate) and all(self.notes[at].value.pitch for at in places):
                for place, mark in zip(places, ("starts_slur", "ends_slur"), strict=True):
                    note = self.notes[place].value
                    note = replace(note, marks=replace(note.marks, **{mark: True}))
                    self.notes[place] = replace(self.notes[place], value=note)

    def signs(self):
        for token in self.form:
            if token == "*":
                self.add_section()
                continue
            name = token.rstrip("123,")
            if token == "[1" and self.chance(0.5):
                self.held.append(self.time)
            passes = tuple(map(int, filter(None, token[len(name) :].split(","))))
            yield Sign(self.time, _SIGNS[name], passes)

    def melody(self):
        signs = list(self.signs())
        form = form_of(signs, self.time, start=self.start)
        if self.is_steady and not signs:
            form = replace(form, divisions=tuple(opening.time for opening in self.openings[1:]))
        legs = form.legs or (Leg(self.start, self.start, self.time - self.start),)
        self.add_slurs()
        events = list(self.joined(_sung(self.notes, legs), legs))
        _pair_slurs(events)
        return Melody(
            tuple(
                replace(event, id=number) for number, event in enumerate(self.worded(events, legs))
            ),
            self.start,
            _in_force(self.keys, legs),
            _in_force(
                self.bars or [Change(Fraction(0), self.meter)], legs, restated=bool(self.bars)
            ),
            _in_force(self.tempos, legs),
            form,
            title=f"{self.text()} {self.text()}",
            credit=self.text() * self.chance(0.5),
        )

    def joined(self, notes, legs):
        """The note before a held barline lasts through the first note of each ending."""
        lasts = [max(note.time for note in self.notes if note.time < time) for time in self.held]
        held = {moment.time for moment in _sung([Change(time, None) for time in lasts], legs)}
        ahead = iter(notes)
        for note in ahead:
            event = note.value
            if note.time in held and event.pitch:
                marks = replace(event.marks, fermata=False, starts_slur=False, ends_slur=False)
                duration = event.duration + next(ahead).value.duration
                event = replace(event, duration=duration, marks=marks, ends_phrase=False)
            yield event

    def worded(self, events, legs):
        """Every pass has words of its own. A section's first note has a syllable in each verse."""
        times = list(accumulate((event.duration for event in events), initial=self.start))
        openings = {note.time for note in _sung(self.openings, legs)}
        is_bare = [
            bool(event.pitch) and time not in openings and self.chance(0.25)
            for event, time in zip(events, times, strict=False)
        ]
        for place, event in enumerate(events):
            if event.pitch and not is_bare[place]:
                has_melisma = is_bare[place + 1 : place + 2] == [True]
                event = replace(event, lyrics=tuple(self.syllables(has_melisma)))
            yield event

    def syllables(self, has_melisma):
        for _ in range(self.verses):
            hyphen = self.chance(0.3)
            yield Syllable(self.text(), hyphen, has_melisma and not hyphen and self.chance(0.5))


def _pair_slurs(events):
    marked = [
        (place, mark)
        for place, event in enumerate(events)
        for mark in ("ends_slur", "starts_slur")
        if getattr(event.marks, mark)
    ]
    pairs = [
        pair
        for pair in pairwise(marked)
        if (pair[0][1], pair[1][1]) == ("starts_slur", "ends_slur")
    ]
    for place, mark in set(marked).difference(*pairs):
        events[place] = replace(events[place], marks=replace(events[place].marks, **{mark: False}))


def _sung(moments, legs):
    return [
        replace(moment, time=moment.time + leg.sung_start - leg.written_start)
        for leg in legs
        for moment in moments
        if leg.written_start <= moment.time < leg.written_end
    ]


def _in_force(changes, legs, *, restated=False):
    at_jumps = [
        replace(max((c for c in changes if c.time <= time), key=lambda c: c.time), time=time)
        for time in {leg.written_start for leg in legs} - {change.time for change in changes}
    ]
    first, *later = _sung(sorted(changes + at_jumps, key=lambda change: change.time), legs)
    kept = [new for old, new in pairwise([first, *later]) if restated or new.value != old.value]
    return (replace(first, time=Fraction(0)), *kept)


def any_melody(seed, *, rare=True):
    """`rare` allows rhythms that other programs stumble over, such as eleven notes in a beat."""
    return _Composer(seed, rare).melody()
