"""What MEI writes after a bar's notes and points back at them: ties, slurs, chords and signs."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple
from xml.etree.ElementTree import Element

from ..music.form import Sign, SignKind
from ..music.note import Ornament
from ..notation.chords import chord_name
from ..notation.jumps import jump_words
from ..notation.written import Bar, WrittenNote
from .xml_elements import add, decimal

_ORNAMENTS = {
    Ornament.TRILL: ("trill", None),
    Ornament.MORDENT: ("mordent", "lower"),
    Ornament.INVERTED_MORDENT: ("mordent", "upper"),
    Ornament.TURN: ("turn", "upper"),
    Ornament.INVERTED_TURN: ("turn", "lower"),
}
_JUMPS = {
    SignKind.SEGNO: "segno",
    SignKind.CODA: "coda",
    SignKind.TO_CODA: "coda",
    SignKind.FINE: "fine",
    SignKind.DA_CAPO: "daCapo",
    SignKind.DAL_SEGNO: "dalSegno",
}


class Placed(NamedTuple):
    """A written note, and where it stands in the document."""

    note: WrittenNote
    id: str
    bar: Bar
    measure: Element


def _beat(bar: Bar, time: Fraction) -> str:
    """Counted from 1, in the unit of the metre."""
    return decimal(float(1 + (time - bar.notes[0].onset) * bar.meter.unit / 4))


def _end_beat(bar: Bar) -> str:
    return _beat(bar, bar.notes[-1].end)


def add_jumps(measure: Element, bar: Bar, all_signs: Sequence[Sign]) -> None:
    for signs, beat in ((bar.opening_signs, "0"), (bar.closing_signs, _end_beat(bar))):
        for sign in signs:
            if function := _JUMPS.get(sign.kind):
                mark = add(measure, "repeatMark", func=function, staff=1, tstamp=beat)
                if words := jump_words(sign, all_signs):
                    add(mark, "rend", words, halign="right")


def add_marks(placed: Placed) -> None:
    note, _, bar, measure = placed

    def add_at(offset: Fraction, tag: str, text: str | None = None, **more: object) -> Element:
        where = (
            {"tstamp": _beat(bar, note.onset + offset)} if offset else {"startid": f"#{placed.id}"}
        )
        return add(measure, tag, text, staff=1, **where, **more)

    for mark in note.tempos:
        words = f"♩ = {mark.tempo:.0f}"  # engravers print only the text
        add_at(mark.offset, "tempo", words, mm=decimal(mark.tempo), **{"mm.unit": 4})
    for chord in note.marks.chords:
        add_at(chord.offset, "harm", chord_name(chord))
    for ornament in note.marks.ornaments:
        if ornament in _ORNAMENTS:
            tag, form = _ORNAMENTS[ornament]
            add_at(Fraction(0), tag, form=form)
    if note.marks.fermata:
        add_at(Fraction(0), "fermata")
    if note.breath:
        add_at(note.figure.duration * 3 / 4, "breath")


def add_ties(notes: Sequence[Placed]) -> None:
    """A tie whose other half is not beside it on the page, as at an ending, runs to the barline."""
    for before, after in zip([None, *notes], [*notes, None], strict=True):
        leaving = before if before and before.note.tied_on else None
        arriving = after if after and after.note.tied_from else None
        if leaving and arriving and leaving.note.pitch == arriving.note.pitch:
            _add_curve("tie", leaving, arriving)
        else:
            _add_curve("tie", leaving, None)
            _add_curve("tie", None, arriving)


def add_slurs(notes: Sequence[Placed]) -> None:
    opened: Placed | None = None
    for placed in notes:
        if placed.note.marks.ends_slur:
            _add_curve("slur", opened, placed)
            opened = None
        if placed.note.marks.starts_slur:
            _add_curve("slur", opened, None)
            opened = placed
    _add_curve("slur", opened, None)


def _add_curve(tag: str, start: Placed | None, end: Placed | None) -> None:
    if start and end:
        add(start.measure, tag, startid=f"#{start.id}", endid=f"#{end.id}")
    elif start:
        add(
            start.measure,
            tag,
            staff=1,
            startid=f"#{start.id}",
            tstamp2=f"0m+{_end_beat(start.bar)}",
        )
    elif end:
        add(end.measure, tag, staff=1, tstamp=0, endid=f"#{end.id}")
