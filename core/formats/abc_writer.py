"""Writes ABC 2.1, four bars to a line, in the part of it that programs read alike."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise

from ..music.form import SignKind
from ..music.melody import Melody
from ..music.meter import Meter
from ..notation.bars import Notation
from ..notation.folding import folded_without_counts
from ..notation.ties import Ties, cut_at
from ..notation.written import Bar, Clef, WrittenNote
from .abc_note_writer import NoteWriter, is_beamed_on, key_field, tempo_field, unit_for
from .abc_text_writer import Words, field_text

_BARS_A_LINE = 4
_CROWDED_BAR = 12  # notes, above which a line holds half as many bars
_FREE_LINE = 16  # quarter notes, after which a line in free metre ends
_JUMPS = {
    SignKind.SEGNO: "!segno!",
    SignKind.CODA: "!coda!",
    SignKind.TO_CODA: "!dacoda!",
    SignKind.FINE: "!fine!",
    SignKind.DA_CAPO: "!D.C.!",
    SignKind.DAL_SEGNO: "!D.S.!",
}


@dataclass
class _Line:
    text: str = ""
    notes: list[WrittenNote] = field(default_factory=list)

    @property
    def length(self) -> Fraction:
        return self.notes[-1].end - self.notes[0].onset


def abc_bytes(melody: Melody) -> bytes:
    notation = _notation(melody)
    bars = list(notation)
    first, meter = bars[0].notes[0], bars[0].meter
    unit = unit_for([note for bar in bars for note in bar.notes])
    writer = NoteWriter(unit, first)
    words = Words(max(len(event.lyrics) for event in notation.melody.events))
    body = [
        text
        for line in _lines(bars, writer)
        for text in (line.text.strip(), *words.under(line.notes))
    ]
    header = [
        "%abc-2.1",
        "X:1",
        f"T:{field_text(melody.title)}",
        *([f"C:{field_text(melody.credit)}"] if melody.credit else []),
        _meter_field(meter),
        f"L:{unit / 4}",
        *(tempo_field(mark.tempo, meter) for mark in first.tempos),
        # Or abc2midi would swing them, two to one.
        *(["%%MIDI ratio 3 1"] if writer.has_broken_rhythm else []),
        # Programs disagree on the pitch of notes under an octave clef, so that is never named.
        key_field(first.key) + (" clef=bass" if notation.clef is Clef.BASS else ""),
    ]
    return "\n".join([*header, *body, ""]).encode()


def _notation(melody: Melody) -> Notation:
    """A chord symbol or a tempo needs a note to stand on, so a longer one is cut there."""
    written, signs, ties = folded_without_counts(melody)
    cuts = {tempo.time for tempo in written.tempos} | {key.time for key in written.keys}
    for time, event in zip(written.event_times, written.events, strict=False):
        cuts.update(time + chord.offset for chord in event.marks.chords)
    cuts -= set(written.event_times)
    pieces = cut_at(written, sorted(cuts), rests_too=True)
    return Notation(pieces, signs, Ties(ties.leaving | cuts, ties.arriving | cuts))


def _meter_field(meter: Meter) -> str:
    if meter.is_free:
        return "M:none"
    return f"M:({meter.written_count})/{meter.unit}" if "+" in meter.written_count else f"M:{meter}"


def _lines(bars: Sequence[Bar], writer: NoteWriter) -> Iterator[_Line]:
    meter = bars[0].meter
    for row in (row for strain in _strains(bars) for row in _rows(strain)):
        line = _Line()
        for bar in row:
            line.text += _opening(bar, starts_line=not line.text)
            if bar.meter != meter:
                line.text += f"[{_meter_field(bar.meter)}] "
            meter = bar.meter
            line.text += "".join(_JUMPS.get(sign.kind, "") for sign in bar.opening_signs)
            for note, text in zip(bar.notes, writer.bar(bar.notes, meter), strict=True):
                if meter.is_free and note is not bar.notes[0] and _ends_free_line(line):
                    yield line
                    line = _Line()
                line.text += text
                line.notes.append(note)
            line.text += _closing(bar)
        yield line


def _ends_free_line(line: _Line) -> bool:
    last = line.notes[-1]
    if is_beamed_on(last) or (last.figure.tuplet and not last.figure.tuplet.stops):
        return False
    return line.length >= (_FREE_LINE / 2 if last.breath else _FREE_LINE)


def _strains(bars: Sequence[Bar]) -> list[list[Bar]]:
    """The bars from one repeat sign or double barline to the next, with their endings."""
    strains = [[bars[0]]]
    for before, bar in pairwise(bars):
        is_after_upbeat = len(strains[-1]) == 1 and before.is_partial and not before.closing_signs
        if _opens(bar, SignKind.START_REPEAT):
            starts_strain = not is_after_upbeat
        else:
            is_closed = bool(before.closing_signs) or before.is_divided
            starts_strain = is_closed and not _opens(bar, SignKind.START_ENDING)
        if starts_strain:
            strains.append([])
        strains[-1].append(bar)
    return strains


def _rows(strain: Sequence[Bar]) -> list[list[Bar]]:
    """An upbeat is not counted, and a last bar, such as a second ending, is not left alone."""
    is_crowded = sum(len(bar.notes) for bar in strain) > _CROWDED_BAR * len(strain)
    rows: list[list[Bar]] = [[]]
    filled = Fraction(0)
    for bar in strain:
        if filled >= _BARS_A_LINE and (bar is not strain[-1] or bar.meter.is_free):
            rows.append([])
            filled = Fraction(0)
        rows[-1].append(bar)
        if bar.meter.is_free:
            length = bar.notes[-1].end - bar.notes[0].onset
            filled += _BARS_A_LINE if bar.notes[-1].breath else length * _BARS_A_LINE / _FREE_LINE
        elif not bar.is_partial:
            filled += 2 if is_crowded else 1
    return rows


def _opens(bar: Bar, kind: SignKind) -> bool:
    return any(sign.kind is kind for sign in bar.opening_signs)


def _opening(bar: Bar, *, starts_line: bool) -> str:
    """What follows the barline before it."""
    repeat = "|" * starts_line + ":" if _opens(bar, SignKind.START_REPEAT) else ""
    for sign in bar.opening_signs:
        if sign.kind is SignKind.START_ENDING:
            return (
                f"{repeat}{'[' if starts_line or repeat else ''}{','.join(map(str, sign.passes))} "
            )
    return f"{repeat} "


def _closing(bar: Bar) -> str:
    kinds = [sign.kind for sign in bar.closing_signs]
    jumps = "".join(_JUMPS.get(kind, "") for kind in kinds)
    if SignKind.END_REPEAT in kinds:
        return f"{jumps}:|"
    return jumps + ("|]" if bar.is_last else "||" if kinds or bar.is_divided else "|")
