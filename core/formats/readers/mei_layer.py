"""The notes and rests of one MEI layer in one bar. A bad value raises ValueError."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from fractions import Fraction
from xml.etree.ElementTree import Element

from ...messages import DoinuError
from ...music.form import Sign, SignKind
from ...music.limits import check_length, check_note_count
from ...music.note import Ornament, Syllable
from ...music.omissions import Omission
from ...music.piece import Bar
from .mei_markup import ID, target, text_of
from .mei_staff import Event, Staff, letter_named
from .values import MOST_VERSES, by_verse, dotted

LENGTHS = {str(2**n): Fraction(4, 2**n) for n in range(12)}
LENGTHS |= {"breve": Fraction(8), "long": Fraction(16), "maxima": Fraction(32)}
REPEATS = {
    "rptstart": (SignKind.START_REPEAT,),
    "rptend": (SignKind.END_REPEAT,),
    "rptboth": (SignKind.END_REPEAT, SignKind.START_REPEAT),
}
_ARTICULATIONS = dict.fromkeys(("stacc", "stacciss", "spicc"), Ornament.STACCATO)
_ARTICULATIONS |= {"acc": Ornament.ACCENT, "marc": Ornament.ACCENT, "ten": Ornament.TENUTO}
_ORNAMENTS = {"t": Ornament.TRILL, "m": Ornament.INVERTED_MORDENT, "w": Ornament.MORDENT}
_ORNAMENTS |= {"s": Ornament.TURN}
_MENSURAL = ("longa", "brevis", "semibrevis", "minima", "semiminima", "fusa", "semifusa")
_TUPLETS = (Fraction(2, 3), Fraction(4, 5), Fraction(4, 7))


@dataclass
class Sheet:
    """What the layers of a score share."""

    bars: list[Bar] = field(default_factory=list)
    signs: list[Sign] = field(default_factory=list)
    # A copied bar has its original's ids.
    named: dict[str, list[tuple[Staff, list[Event]]]] = field(
        default_factory=lambda: defaultdict(list)
    )
    tuplets: dict[str, Element] = field(default_factory=dict)  # spans, by their first note's id
    note_count: int = 0


class Layer:
    """Lives through all the bars, since tuplets and lengths carry on over barlines."""

    def __init__(self, sheet: Sheet, staff: Staff, voice: int) -> None:
        self._sheet, self._staff, self._voice = sheet, staff, voice
        self._events: list[Event] = []
        self._spans: list[Element] = []
        self._length, self._octave = "4", "4"
        self._start = self._time = Fraction(0)
        self.filled = Fraction(0)  # how much of the bar it takes up
        self.bar_rests: list[Event] = []  # their length is known only when the bar's is
        self.bar_count = 1

    def read(self, layer: Element, start: Fraction) -> None:
        self._start = self._time = start
        self.filled, self.bar_rests, self.bar_count = Fraction(0), [], 1
        self._read_all(layer, Fraction(1), None)

    def _read_all(self, parent: Element, scale: Fraction, grace: str | None) -> None:
        for element in parent:
            match element.tag:
                case "note" | "chord" | "rest" | "space" | "tabGrp":
                    self._read_event(element, scale, element.get("grace", grace))
                case "tuplet":
                    self._read_all(element, scale * _ratio(element), grace)
                case "graceGrp":
                    self._read_all(element, scale, element.get("grace", "unknown"))
                case "bTrem" | "fTrem":
                    self._staff.omitted.add(Omission.TREMOLOS)
                    # Each side of a fingered tremolo is written with the length of the whole.
                    self._read_all(element, scale / (1 + (element.tag == "fTrem")), grace)
                case "mRest" | "multiRest":
                    self.bar_count = int(element.get("num", 1))
                    check_length(bars=self.bar_count)
                    self.bar_rests += self._add(element, [element], Fraction(0), None)
                case "beatRpt" | "halfmRpt" | "mRpt" | "mRpt2" | "multiRpt":
                    self._repeat(element)
                case "keySig" | "meterSig" | "clef":
                    self._staff.define(element, self._time)
                case "barLine":
                    kinds = REPEATS.get(element.get("form", ""), ())
                    self._sheet.signs += (Sign(self._time, kind) for kind in kinds)
                    self._staff.start_bar()
                case "neume" | "syllable" | "uneume":
                    raise DoinuError("mei-neumes")
                case _:
                    self._read_all(element, scale, grace)

    def _read_event(self, element: Element, scale: Fraction, grace: str | None) -> None:
        notes = element.findall("note") or [element]
        timed = next((each for each in (element, *notes) if each.get("dur")), element)
        if not timed.get("dur") and element.get("head.shape") == "slash":
            self._staff.omitted.add(Omission.UNPITCHED_NOTES)
            return
        length = self._written_length(timed, grace)
        grace = grace or notes[0].get("grace")
        ids = {each.get(ID, "") for each in (element, *notes)}
        if spans := self._sheet.tuplets:
            self._spans += (spans[id_] for id_ in ids if id_ in spans and scale == 1)
        if grace:
            self._staff.omitted |= {Omission.GRACE_NOTES} if len(notes) > 1 else set()
            self._add(element, notes[:1], length, grace)
            return
        for span in (*self._spans, element):
            scale *= _ratio(span) if "num" in span.attrib else 1
        self._spans = [span for span in self._spans if _last_id(span) not in ids]
        length *= self._unbracketed(timed, length) if scale == 1 else scale
        if element.tag != "space":
            self._add(element, notes, length, None)
        self._advance(length, is_silent=element.tag == "space")

    def _unbracketed(self, element: Element, length: Fraction) -> Fraction:
        """A tuplet may show only in an attribute, or in the note's length in ticks."""
        ticks = Fraction(int(element.get("dur.ppq", 0)), self._staff.ticks or 1)
        if self._staff.ticks and ticks / length in _TUPLETS:
            return ticks / length
        return _TUPLETS[0] if element.get("tuplet") else Fraction(1)

    def _written_length(self, element: Element, grace: str | None) -> Fraction:
        name = element.get("dur") or self._staff.default_length or ("8" if grace else self._length)
        if name in _MENSURAL:
            raise DoinuError("mensural-notation")
        if not grace:
            self._length = name
        dots = min(int(element.get("dots", len(element.findall("dot")))), 8)
        return dotted(LENGTHS[name.strip()], max(0, dots))

    def _advance(self, length: Fraction, *, is_silent: bool = False) -> None:
        self._time += length
        # Space may fill a bar, but makes none overlong.
        full = self._staff.meter.bar_length if is_silent and self._staff.meter else None
        self.filled = max(self.filled, min(self._time - self._start, full or self._time))

    def _add(
        self, element: Element, notes: list[Element], length: Fraction, grace: str | None
    ) -> list[Event]:
        events = []
        for note in notes:
            event = Event(self._time, length, self._voice, self._staff.context, grace=grace)
            if note.tag == "note":
                self._set_pitch(event, note, element.get("cue") or note.get("cue"))
            for marked in dict.fromkeys((element, note)):
                self._mark(event, marked)
            if note is not element:
                self._name(note, [event])
            events.append(event)
        self._name(element, events)
        self._keep(events)
        return events

    def _name(self, element: Element, events: list[Event]) -> None:
        if id_ := element.get(ID):
            self._sheet.named[id_].append((self._staff, events))

    def _keep(self, events: list[Event]) -> None:
        self._events += events
        self._staff.events += events
        self._sheet.note_count += len(events)
        check_note_count(self._sheet.note_count)

    def _set_pitch(self, event: Event, note: Element, cue: str | None) -> None:
        staff, name = self._staff, note.get("pname") or note.get("pname.ges")
        if not name or staff.is_drums:
            staff.omitted.add(Omission.UNPITCHED_NOTES)
        elif cue == "true" and not event.grace:
            staff.omitted.add(Omission.CUE_NOTES)
        else:
            self._octave = note.get("oct") or staff.default_octave or self._octave
            event.letter, event.octave = letter_named(name), int(note.get("oct.ges", self._octave))
            event.octave_is_sounding = "oct.ges" in note.attrib
            for sign in (note, *note.iterfind("accid")):
                event.written_accidental = sign.get("accid", event.written_accidental)
                event.sounding_accidental = sign.get("accid.ges", event.sounding_accidental)

    def _mark(self, event: Event, element: Element) -> None:
        event.tied |= bool({"i", "m"} & set(element.get("tie", "")))
        if slurs := element.get("slur"):
            event.marks = replace(event.marks, starts_slur="i" in slurs, ends_slur="t" in slurs)
        if element.get("fermata"):
            event.marks = replace(event.marks, fermata=True)
        if "slash" in element.get("stem.mod", "") and event.grace:
            event.grace = "unacc"
        if ornament := _ORNAMENTS.get(element.get("ornam", "").lower()):
            event.add_ornament(ornament)
        for sign in (element, *element.iterfind("artic")):
            for name in sign.get("artic", "").split():
                if name in _ARTICULATIONS:
                    event.add_ornament(_ARTICULATIONS[name])
                else:
                    self._staff.omitted.add(Omission.PLAYING_MARKS)
        if event.letter:
            event.lyrics = _lyrics(element) or event.lyrics

    def _repeat(self, sign: Element) -> None:
        """A sign that stands for the beat, half bar or bars before it."""
        meter, bars = self._staff.meter, self._sheet.bars
        if sign.tag in ("beatRpt", "halfmRpt"):
            if meter is None or meter.is_free:
                raise ValueError("no metre")
            beat = Fraction(sign.get("beatdef", "0")[:8]) * 4 / meter.unit or meter.beats[0]
            length = beat if sign.tag == "beatRpt" else meter.bar_length / 2
        else:
            count = int(sign.get("num", 1)) if sign.tag == "multiRpt" else 1 + (sign.tag == "mRpt2")
            if not 0 < count <= len(bars):
                raise ValueError("nothing to repeat")
            length = self._start - bars[-count].start
        copies: list[Event] = []
        for event in reversed(self._events):
            if event.onset < self._time - length:
                break
            copies.append(replace(event, onset=event.onset + length, lyrics=()))
        self._keep(copies[::-1])
        # The bars that follow a longer sign are left empty for it.
        self._advance(bars[-count].length if sign.tag in ("mRpt2", "multiRpt") else length)


def _ratio(tuplet: Element) -> Fraction:
    count = int(tuplet.get("num", 3))
    usual = 3 if count in (2, 4) else 2 ** (count.bit_length() - 1)
    ratio = Fraction(int(tuplet.get("numbase", usual)), count)
    if ratio <= 0:
        raise ValueError("no such tuplet")
    return ratio


def _last_id(span: Element) -> str:
    return target(span.get("endid") or span.get("plist", "").rpartition(" ")[2])


def _lyrics(note: Element) -> tuple[Syllable | None, ...]:
    if text := note.get("syl", "").strip():
        bare = text.strip("-_")
        return (Syllable(bare, text.endswith("-"), text.endswith("_")),) if bare else ()
    sung: dict[int, Syllable] = {}
    for position, verse in enumerate(note.findall("verse") or note.findall("refrain") or [note]):
        syllables = verse.findall("syl") or verse.findall("volta/syl")
        number = verse.get("n", "") if verse is not note else ""
        place = max(0, int(number) - 1) if number.isdecimal() else position
        # Several syllables under one note are sung as one.
        text = " ".join(filter(None, map(text_of, syllables)))
        if text and place < MOST_VERSES:
            last = syllables[-1]
            hyphen = last.get("wordpos") in ("i", "m") or last.get("con") == "d"
            sung.setdefault(place, Syllable(text, hyphen, last.get("con") == "u"))
    return by_verse(sung)
