"""Lines of music that can each be engraved alone.

A system holds all that decides its look and nothing else, so equal systems look the same. What
reaches into it from other lines (ties, slurs, words, endings and signatures) is summed up in a
bar of one note on either side, which nobody sees.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from ..music.form import Sign, SignKind
from ..music.note import Marks, Syllable
from .bars import Notation
from .rhythm import Figure
from .values import Value
from .words import words_running_on
from .written import Bar, Clef, Lyric, WrittenNote

_QUARTER = Figure(Fraction(0), Fraction(1), Value(Fraction(1)))
_ENDS_ENDING = (SignKind.END_ENDING, SignKind.END_REPEAT)
_OF_REPEATS = (SignKind.START_REPEAT, SignKind.START_ENDING, *_ENDS_ENDING)


class System(NamedTuple):
    bars: tuple[Bar, ...]
    clef: Clef
    before: Bar | None
    after: Bar | None

    @property
    def notes(self) -> list[WrittenNote]:
        return [note for bar in self.bars for note in bar.notes]


def systems(notation: Notation, bars: range, lines: Sequence[Sequence[Bar]]) -> Iterator[System]:
    """`lines` are those bars, broken."""
    earlier = notation.bar(bars.start - 1) if bars.start else None
    later = notation.bar(bars.stop) if bars.stop < len(notation) else None
    lasts = [earlier, *(line[-1] for line in lines)]
    firsts = [*(line[0] for line in lines), later]
    seams = [
        _seam(notation, last, first) if last and first else (None, None)
        for last, first in zip(lasts, firsts, strict=True)
    ]
    for line, (before, _), (_, after) in zip(lines, seams, seams[1:], strict=False):
        yield System(tuple(line), notation.clef, before, after)


def _seam(notation: Notation, last: Bar, first: Bar) -> tuple[Bar, Bar]:
    """Stand-ins for the bars before and after a line break."""
    left, right = last.notes[-1], first.notes[0]
    is_inside_event = left.place == right.place
    is_slurred = _is_slurred(notation, left.place, is_inside_event)
    words = words_running_on(notation.melody.events, left.place, notation.verses, is_inside_event)
    is_joined = bool(left.tied_on or right.tied_from or is_slurred or words)

    def stand_in(note: WrittenNote, marks: Marks, lyrics: list[Lyric]) -> WrittenNote:
        pitch = (note.pitch or notation.clef.middle_line) if is_joined else None
        return WrittenNote(
            note.place,
            note.onset,
            _QUARTER,
            pitch,
            note.key,
            marks,
            tied_from=note is right and note.tied_from,
            tied_on=note is left and note.tied_on,
            lyrics=tuple(lyrics),
        )

    begun = [Lyric(verse, Syllable("a", hyphen, not hyphen)) for verse, hyphen in words]
    ended = [Lyric(verse, Syllable("a") if hyphen else None, hyphen) for verse, hyphen in words]
    opening = stand_in(left, Marks(starts_slur=is_slurred), begun)
    closing = stand_in(right, Marks(ends_slur=is_slurred), ended)
    earlier_signs, later_signs = _signs_around(notation.signs, right.onset)
    return (
        Bar(last.number, last.meter, (opening,), opening_signs=earlier_signs),
        Bar(first.number, first.meter, (closing,), is_last=True, closing_signs=later_signs),
    )


def _is_slurred(notation: Notation, place: int, is_inside_event: bool) -> bool:
    """Whether a slur goes on from that event, or from one of its tied heads to the next."""
    events, slurs = notation.melody.events, notation.slur_places
    passed = bisect_right(slurs, place - (is_inside_event and not events[place].marks.starts_slur))
    return (
        0 < passed < len(slurs)
        and events[slurs[passed - 1]].marks.starts_slur
        and events[slurs[passed]].marks.ends_slur
    )


def _signs_around(
    signs: Sequence[Sign], time: Fraction
) -> tuple[tuple[Sign, ...], tuple[Sign, ...]]:
    """An ending that is open at that time, and the jumps, since "D.C. al Fine" names two."""
    jumps = [sign for sign in signs if sign.kind not in _OF_REPEATS]
    closed = max((s.time for s in signs if s.kind in _ENDS_ENDING and s.time <= time), default=0)
    endings = [s for s in signs if s.kind is SignKind.START_ENDING and closed <= s.time < time]
    return (
        (*(sign for sign in jumps if sign.time <= time), *endings[-1:]),
        tuple(sign for sign in jumps if sign.time >= time),
    )
