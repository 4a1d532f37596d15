"""MEI's control events: marks that stand at a bar's end and point at notes or at beats."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from xml.etree.ElementTree import Element

from ...music.form import Sign, SignKind
from ...music.note import Ornament
from ...music.omissions import Omission
from ...music.timeline import Change
from .chord_names import chord_named
from .mei_layer import LENGTHS, Sheet
from .mei_markup import target, text_of
from .mei_staff import Event, Staff
from .values import dotted, is_tempo, jump_named, sign_in_bar

_ORNAMENTS = {
    ("trill", None): Ornament.TRILL,
    ("mordent", None): Ornament.MORDENT,
    ("mordent", "upper"): Ornament.INVERTED_MORDENT,
    ("mordent", "inv"): Ornament.INVERTED_MORDENT,
    ("turn", None): Ornament.TURN,
    ("turn", "lower"): Ornament.INVERTED_TURN,
    ("turn", "inv"): Ornament.INVERTED_TURN,
}
_OMITTED = dict.fromkeys(("dynam", "hairpin"), Omission.DYNAMICS) | {"reh": Omission.TEXT}
_OMITTED |= dict.fromkeys(("pedal", "arpeg", "gliss", "fing", "ornam"), Omission.PLAYING_MARKS)
# What `func`, `type` or a glyph says, with the longer names first.
_SIGN_NAMES = {
    SignKind.DA_CAPO: re.compile("dacapo|\ue046|𝄊", re.I),
    SignKind.DAL_SEGNO: re.compile("dalsegno|\ue045|𝄉", re.I),
    SignKind.TO_CODA: re.compile("to-?coda", re.I),
    SignKind.SEGNO: re.compile("segno|\ue047|𝄋", re.I),
    SignKind.CODA: re.compile("coda|\ue048|𝄌", re.I),
    SignKind.FINE: re.compile("fine", re.I),
}
_OCTAVES = {"8": 1, "15": 2, "22": 3}


class Controls:
    """Applies them once every bar has been read, since they may point ahead."""

    def __init__(self, sheet: Sheet, staves: Mapping[str, Staff]) -> None:
        self._sheet, self._staves = sheet, staves
        self.tempos: list[Change[float]] = []
        for staff in staves.values():
            staff.events.sort(key=_onset)

    def apply(self, control: Element, bar: int) -> None:
        staff, time, events = self._point(control, bar, "startid", "tstamp")
        match control.tag:
            case "tie" if not _enters_bar(control):
                ends = self._point(control, bar, "endid", "tstamp2")[2]
                for event in events:
                    event.tied |= len(events) == 1 or any(_same_place(event, end) for end in ends)
            case "slur" | "phrase" | "octave":
                self._span(control, staff, events, self._point(control, bar, "endid", "tstamp2")[2])
            case "fermata":
                for event in events:
                    event.marks = replace(event.marks, fermata=True)
            case "breath" | "caesura":
                if "startid" not in control.attrib:
                    events = _sounding(staff, control, bisect_left(staff.events, time, key=_onset))
                for event in events:
                    event.ends_phrase = True
            case "trill" | "mordent" | "turn":
                usual = _ORNAMENTS[control.tag, None]
                for event in events:
                    event.add_ornament(_ORNAMENTS.get((control.tag, control.get("form")), usual))
            case "harm":
                fifths = events[0].context.transposition.fifths if events else 0
                if chord := chord_named(text_of(control), fifths):
                    staff.chords.append(Change(time, chord))
                else:
                    staff.omitted.add(Omission.CHORD_SYMBOLS)
            case "dir" | "repeatMark" | "tempo":
                if rate := tempo_of(control, staff):
                    self.tempos.append(Change(time, rate))
                elif kind := _sign_kind(control):
                    written = self._sheet.bars[bar]
                    self._sheet.signs.append(sign_in_bar(Sign(time - written.start, kind), written))
                elif text_of(control):
                    staff.omitted.add(Omission.TEXT)
            case tag if tag in _OMITTED:
                staff.omitted.add(_OMITTED[tag])

    def _span(
        self, control: Element, staff: Staff, firsts: list[Event], lasts: list[Event]
    ) -> None:
        if not firsts or not lasts:
            return
        first, last = firsts[0], lasts[0]
        if control.tag == "phrase":
            last.ends_phrase = True
        elif control.tag == "slur":
            if not first.grace and not last.grace:
                if not _enters_bar(control):
                    first.marks = replace(first.marks, starts_slur=True)
                if not self._leaves_bar(control, last):
                    last.marks = replace(last.marks, ends_slur=True)
        else:
            octaves = _OCTAVES.get(control.get("dis", ""), 0)
            start = bisect_left(staff.events, first.onset, key=_onset)
            for event in staff.events[start : bisect_right(staff.events, last.onset, key=_onset)]:
                if not event.octave_is_sounding:
                    event.octave += -octaves if control.get("dis.place") == "below" else octaves
                    event.octave_is_sounding = True

    def _leaves_bar(self, control: Element, last: Event) -> bool:
        """Whether it runs on from its last note to the barline, as before a repeat sign."""
        bar = bisect_right(self._sheet.bars, last.onset, key=lambda bar: bar.start) - 1
        written = self._sheet.bars[bar]
        is_in_bar = control.get("tstamp2", "").startswith("0m")
        end = self._point(control, bar, "endid", "tstamp2")[1]
        return is_in_bar and end == written.start + written.length

    def _point(
        self, control: Element, bar: int, by_id: str, by_beat: str
    ) -> tuple[Staff, Fraction, list[Event]]:
        """The staff, the time and the notes at one end of a control event."""
        bars = self._sheet.bars
        if named := self._sheet.named.get(target(control.get(by_id))):
            later = bisect_left(named, bars[bar].start, key=lambda each: each[1][0].onset)
            staff, events = named[min(later, len(named) - 1)]
            return staff, events[0].onset, events
        number = control.get("staff", "").partition(" ")[0]
        staff = self._staves.get(number) or next(iter(self._staves.values()))
        stamp = re.fullmatch(r"(?:(\d+)m\s*\+\s*)?(\d+\.?\d*)", control.get(by_beat, "").strip())
        if not stamp:
            return staff, bars[bar].start, []
        written = bars[min(bar + int(stamp[1] or 0), len(bars) - 1)]
        unit = written.meter.unit if written.meter else 4
        # Beats are written as rounded decimals.
        beats = Fraction(max(0.0, float(stamp[2]) - 1)).limit_denominator(64)
        time = written.start + min(beats * 4 / unit, written.length)
        before = bisect_left if time == written.start + written.length else bisect_right
        return staff, time, _sounding(staff, control, before(staff.events, time, key=_onset))


def _enters_bar(control: Element) -> bool:
    """Beat 0 is the barline, where a tie or slur from before an ending comes in."""
    return "startid" not in control.attrib and control.get("tstamp") == "0"


def _onset(event: Event) -> Fraction:
    return event.onset


def _same_place(event: Event, other: Event) -> bool:
    return (event.letter, event.octave) == (other.letter, other.octave)


def _sounding(staff: Staff, control: Element, before: int) -> list[Event]:
    """The last notes to start among the staff's first `before`, in the control event's layer."""
    layer = control.get("layer", "")
    events = [
        event
        for event in staff.events[max(0, before - 32) : before]
        if not event.grace and (not layer.isdecimal() or event.voice == int(layer))
    ]
    return [event for event in events if event.onset == events[-1].onset]


def _sign_kind(control: Element) -> SignKind | None:
    text = text_of(control)
    said = [
        each.get(name, "") for each in control.iter() for name in ("type", "func", "glyph.name")
    ]
    if len(text) == 1 or text.lower() == "coda":
        said.append(text)
    named = (kind for kind, name in _SIGN_NAMES.items() if name.search(" ".join(said)))
    return jump_named(text) or next(named, None)


def tempo_of(element: Element, staff: Staff) -> float | None:
    """In quarter notes a minute."""
    unit = element.get("mm.unit") or str(staff.meter.unit if staff.meter else 4)
    beat = dotted(LENGTHS.get(unit, Fraction(1)), min(4, int(element.get("mm.dots", 0))))
    rates = [float(element.get("midi.bpm", 0)), float(element.get("mm", 0)) * beat]
    if microseconds := float(element.get("midi.mspb", 0)):
        rates.append(60e6 / microseconds)
    return next(filter(is_tempo, rates), None)
