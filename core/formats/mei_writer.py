"""Writes MEI 5, in its customisation for common music notation."""

from xml.etree.ElementTree import Element, indent, tostring

from ..music.form import SignKind
from ..music.melody import Melody
from ..music.meter import Meter
from ..notation.bars import Notation
from ..notation.folding import folded_without_counts
from ..notation.written import Bar, Clef
from .mei_mark_writer import Placed, add_jumps, add_marks, add_slurs, add_ties
from .mei_note_writer import add_key, add_notes
from .xml_elements import add

_PROLOGUE = '<?xml version="1.0" encoding="UTF-8"?>\n'
_CLEFS = {
    Clef.TREBLE: {"shape": "G", "line": "2"},
    Clef.TENOR: {"shape": "G", "line": "2", "dis": "8", "dis.place": "below"},
    Clef.BASS: {"shape": "F", "line": "4"},
}


def mei_bytes(melody: Melody) -> bytes:
    root = Element("mei", xmlns="http://www.music-encoding.org/ns/mei", meiversion="5.1+CMN")
    _add_head(root, melody)
    _add_score(add(add(add(root, "music"), "body"), "mdiv"), melody)
    indent(root)
    return (_PROLOGUE + tostring(root, encoding="unicode") + "\n").encode()


def _add_head(root: Element, melody: Melody) -> None:
    head = add(root, "meiHead")
    description = add(head, "fileDesc")
    titles = add(description, "titleStmt")
    add(titles, "title", melody.title)
    if melody.credit:
        add(titles, "composer", melody.credit)
    add(description, "pubStmt")
    add(add(add(add(head, "encodingDesc"), "appInfo"), "application"), "name", "Doinu")


def _add_score(division: Element, melody: Melody) -> None:
    written, signs, ties = folded_without_counts(melody)
    notation = Notation(written, signs, ties)
    bars = list(notation)
    score = add(division, "score")
    staff = add(add(add(score, "scoreDef"), "staffGrp"), "staffDef", n=1, lines=5)
    add(staff, "clef", **_CLEFS[notation.clef])
    add_key(staff, bars[0].notes[0].key)
    _add_meter(staff, bars[0].meter)
    parent = section = add(score, "section")
    notes: list[Placed] = []
    for index, bar in enumerate(bars):
        for sign in bar.opening_signs:
            if sign.kind is SignKind.START_ENDING:
                numbers = list(map(str, sign.passes))
                parent = add(section, "ending", n=",".join(numbers), label=f"{', '.join(numbers)}.")
        if index:
            _add_changes(parent, bars[index - 1], bar)
        measure = _add_measure(parent, bar)
        ids = [f"n{len(notes) + place}" for place in range(len(bar.notes))]
        add_notes(add(add(measure, "staff", n=1), "layer", n=1), bar.notes, ids)
        add_jumps(measure, bar, signs)
        notes += [Placed(*named, bar, measure) for named in zip(bar.notes, ids, strict=True)]
        if any(sign.kind is SignKind.END_ENDING for sign in bar.closing_signs):
            parent = section
    for note in notes:
        add_marks(note)
    add_ties(notes)
    add_slurs(notes)


def _add_meter(parent: Element, meter: Meter) -> None:
    if meter.is_free:
        add(parent, "meterSig", sym="open")
    else:
        add(parent, "meterSig", count=meter.written_count, unit=meter.unit)


def _add_changes(parent: Element, before: Bar, bar: Bar) -> None:
    changes = Element("scoreDef")
    if bar.notes[0].key != before.notes[-1].key:
        add_key(changes, bar.notes[0].key)
    if bar.meter != before.meter:
        _add_meter(changes, bar.meter)
    if len(changes):
        parent.append(changes)


def _add_measure(parent: Element, bar: Bar) -> Element:
    kinds = {sign.kind for sign in (*bar.opening_signs, *bar.closing_signs)}
    right = "end" if bar.is_last else "dbl" if bar.closing_signs or bar.is_divided else None
    return add(
        parent,
        "measure",
        n=bar.number,
        metcon="false" if bar.is_partial or bar.meter.is_free else None,
        left="rptstart" if SignKind.START_REPEAT in kinds else None,
        right="rptend" if SignKind.END_REPEAT in kinds else right,
    )
