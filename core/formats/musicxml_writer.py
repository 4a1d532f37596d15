"""Writes MusicXML 4.0: whole melodies for other programs, and lines of bars for the engraver."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from io import BytesIO
from math import lcm
from xml.etree.ElementTree import Element, indent, tostring

from ..music.form import Sign, SignKind
from ..music.key import Key
from ..music.melody import Melody
from ..music.meter import Meter
from ..notation.bars import Notation
from ..notation.folding import folded
from ..notation.jumps import jump_words
from ..notation.written import Bar, Clef, WrittenNote
from .musicxml_note_writer import add_note
from .xml_elements import add

_PROLOGUE = (
    '<?xml version="1.0" encoding="UTF-8"?>\n'
    '<!DOCTYPE score-partwise PUBLIC "-//Recordare//DTD MusicXML 4.0 Partwise//EN"'
    ' "http://www.musicxml.org/dtds/partwise.dtd">\n'
)
_CONTAINER = (
    '<?xml version="1.0" encoding="UTF-8"?>\n<container><rootfiles>'
    '<rootfile full-path="score.musicxml" media-type="application/vnd.recordare.musicxml+xml"/>'
    "</rootfiles></container>\n"
)
_CLEFS = {Clef.TREBLE: ("G", 2, 0), Clef.TENOR: ("G", 2, -1), Clef.BASS: ("F", 4, 0)}
# The attribute of <sound> that tells a player.
_JUMPS = {
    SignKind.SEGNO: {"segno": "segno"},
    SignKind.CODA: {"coda": "coda"},
    SignKind.TO_CODA: {"tocoda": "coda"},
    SignKind.FINE: {"fine": "yes"},
    SignKind.DA_CAPO: {"dacapo": "yes"},
    SignKind.DAL_SEGNO: {"dalsegno": "segno"},
}


def musicxml_bytes(melody: Melody) -> bytes:
    notation = Notation(*folded(melody))
    bars = list(notation)
    score = _score(melody.title, melody.credit)
    part = PartWriter(score, notation.clef, bars, lambda note: note.figure.duration)
    for bar in bars:
        part.add_bar(bar)
    indent(score)
    return (_PROLOGUE + tostring(score, encoding="unicode") + "\n").encode()


def compressed_musicxml_bytes(melody: Melody) -> bytes:
    from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo  # slow to import, and not needed at launch

    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        archive.writestr(ZipInfo("mimetype"), "application/vnd.recordare.musicxml")
        archive.writestr(ZipInfo("META-INF/container.xml"), _CONTAINER, ZIP_DEFLATED)
        archive.writestr(ZipInfo("score.musicxml"), musicxml_bytes(melody), ZIP_DEFLATED)
    return packed.getvalue()


def engraver_musicxml(lines: Sequence[Sequence[Bar]], clef: Clef) -> str:
    """Each line on a page of its own, with `written_note_id` on every note and rest.

    Durations are those that the notes appear to have, which keeps the engraver's integers small.
    """
    score = _score("", "")
    bars = [bar for line in lines for bar in line]
    part = PartWriter(score, clef, bars, lambda note: note.figure.apparent_duration)
    for line_number, line in enumerate(lines):
        count = 0
        for index, bar in enumerate(line):
            for element in part.add_bar(bar, new_page=index == 0 and line_number > 0):
                element.set("id", written_note_id(line_number, count))
                count += 1
    return tostring(score, encoding="unicode")


def written_note_id(line: int, index: int) -> str:
    return f"n{line}-{index}"


def _score(title: str, credit: str) -> Element:
    score = Element("score-partwise", version="4.0")
    if title:
        add(add(score, "work"), "work-title", title)
    identification = add(score, "identification")
    if credit:
        add(identification, "creator", credit, type="composer")
    add(add(identification, "encoding"), "software", "Doinu")
    add(add(add(score, "part-list"), "score-part", id="P1"), "part-name", print_object="no")
    return score


class PartWriter:
    """Adds bars to a score, stating the key and the metre wherever they change."""

    def __init__(
        self,
        score: Element,
        clef: Clef,
        bars: Sequence[Bar],
        duration_of: Callable[[WrittenNote], Fraction],
    ) -> None:
        self._part = add(score, "part", id="P1")
        self._clef = clef
        self._duration_of = duration_of
        notes = [note for bar in bars for note in bar.notes]
        offsets = [chord.offset for note in notes for chord in note.marks.chords]
        offsets += [mark.offset for note in notes for mark in note.tempos]
        self.divisions = lcm(
            *{duration_of(note).denominator for note in notes},
            *{offset.denominator for offset in offsets if offset.denominator <= 64},
        )
        self._signs = [sign for bar in bars for sign in (*bar.opening_signs, *bar.closing_signs)]
        self._key: Key | None = None
        self._meter: Meter | None = None
        self._ending: Sign | None = None
        self._number: int | None = None

    def add_bar(self, bar: Bar, *, new_page: bool = False) -> list[Element]:
        """Returns the elements of the bar's notes and rests."""
        number = f"X{len(self._part)}" if bar.number == self._number else bar.number
        measure = add(self._part, "measure", number=number)
        if bar.number in (0, self._number):
            measure.set("implicit", "yes")
        self._number = bar.number
        if new_page:
            add(measure, "print", new_page="yes")
        self._add_left_barline(measure, bar)
        self._add_attributes(measure, bar.notes[0].key, bar.meter)
        _add_jumps(measure, bar.opening_signs, self._signs)
        elements = []
        for note in bar.notes:
            self._add_attributes(measure, note.key, bar.meter)
            duration = self._duration_of(note)
            elements.append(add_note(measure, note, bar.meter, duration, self.divisions))
        _add_jumps(measure, bar.closing_signs, self._signs)
        self._add_right_barline(measure, bar)
        return elements

    def _add_attributes(self, measure: Element, key: Key, meter: Meter) -> None:
        if (key, meter) == (self._key, self._meter):
            return
        attributes = add(measure, "attributes")
        if self._key is None:
            add(attributes, "divisions", self.divisions)
        if key != self._key:
            signature = add(attributes, "key")
            add(signature, "fifths", key.signature)
            add(signature, "mode", key.mode.name.lower())
        if meter != self._meter:
            _add_time(attributes, meter)
        if self._key is None:
            sign, line, octaves = _CLEFS[self._clef]
            clef = add(attributes, "clef")
            add(clef, "sign", sign)
            add(clef, "line", line)
            if octaves:
                add(clef, "clef-octave-change", octaves)
        self._key, self._meter = key, meter

    def _add_left_barline(self, measure: Element, bar: Bar) -> None:
        signs = {sign.kind: sign for sign in bar.opening_signs}
        barline = Element("barline", location="left")
        if SignKind.START_REPEAT in signs:
            add(barline, "bar-style", "heavy-light")
        if ending := signs.get(SignKind.START_ENDING):
            self._ending = ending
            add(barline, "ending", f"{_numbers(ending)}.", number=_numbers(ending), type="start")
        if SignKind.START_REPEAT in signs:
            add(barline, "repeat", direction="forward")
        if len(barline):
            measure.append(barline)

    def _add_right_barline(self, measure: Element, bar: Bar) -> None:
        signs = {sign.kind: sign for sign in bar.closing_signs}
        repeat = signs.get(SignKind.END_REPEAT)
        barline = Element("barline", location="right")
        if repeat or bar.is_last:
            add(barline, "bar-style", "light-heavy")
        elif bar.runs_on:
            add(barline, "bar-style", "none")
        elif signs.keys() & _JUMPS or bar.is_divided:
            add(barline, "bar-style", "light-light")
        # MuseScore plays an ending for passes 1 and 2 only if its repeat says three times.
        last_pass = max(self._ending.passes) + 1 if self._ending else 0
        if self._ending and (repeat or bar.is_last or SignKind.END_ENDING in signs):
            kind = "stop" if repeat else "discontinue"
            add(barline, "ending", number=_numbers(self._ending), type=kind)
            self._ending = None
        if repeat:
            times = max((last_pass, *repeat.passes))
            add(barline, "repeat", direction="backward", times=times if times > 2 else None)
        if len(barline):
            measure.append(barline)


def _numbers(ending: Sign) -> str:
    return ", ".join(map(str, ending.passes))


def _add_time(attributes: Element, meter: Meter) -> None:
    time = add(attributes, "time")
    if meter.is_free:
        add(time, "senza-misura")
        return
    add(time, "beats", meter.written_count)
    add(time, "beat-type", meter.unit)


def _add_jumps(measure: Element, signs: Sequence[Sign], all_signs: Sequence[Sign]) -> None:
    for sign in signs:
        if sound := _JUMPS.get(sign.kind):
            words = jump_words(sign, all_signs)
            direction = add(measure, "direction", placement="above")
            add(
                add(direction, "direction-type"),
                "words" if words else sign.kind.name.lower(),
                words,
            )
            add(direction, "sound", **sound)
