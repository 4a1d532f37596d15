"""One part of a MusicXML score, bar by bar. Times count from each bar's start."""

from collections import defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from xml.etree.ElementTree import Element

from ...music.form import Sign
from ...music.meter import Meter
from ...music.note import ChordSymbol, Grace, Note
from ...music.omissions import Omission
from ...music.piece import Tone, WrittenKey
from ...music.pitch import Pitch
from ...music.timeline import Change
from . import musicxml_directions as directions
from . import musicxml_notes as notes
from .musicxml_notes import number
from .musicxml_omissions import omissions_in
from .transposition import Transposition
from .values import bar_number


@dataclass
class Measure:
    meter: Meter | None
    number: int | None = None
    length: Fraction = Fraction(0)
    tones: list[Tone] = field(default_factory=list)
    keys: list[Change[WrittenKey]] = field(default_factory=list)
    chords: list[Change[ChordSymbol]] = field(default_factory=list)
    tempos: list[Change[float]] = field(default_factory=list)
    rehearsals: list[Change[str]] = field(default_factory=list)
    signs: list[Sign] = field(default_factory=list)


class PartReader:
    def __init__(self) -> None:
        self.measures: list[Measure] = []
        self._omitted: set[Omission] = set()
        self.has_microtones = False
        self._meter: Meter | None = None
        self._divisions = Fraction(1)
        self._written_key: WrittenKey | None = None
        self._transposition = Transposition()
        self._on_drum_staff: dict[int, bool] = {}
        self._graces: dict[int, list[Grace]] = defaultdict(list)
        self._verses = notes.Verses()
        self._start_measure()

    def _start_measure(self) -> None:
        self._measure = Measure(self._meter)
        self._time = self._chord_time = Fraction(0)
        # Files round the durations of tuplets, so their clock drifts from the true one.
        self._file_time = Fraction(0)
        self._true_times = {self._file_time: self._time}

    def read_measure(self, measure: Element) -> None:
        self._start_measure()
        counted = bar_number(measure.get("number"))
        if measure.get("implicit") != "yes" or not counted:
            self._measure.number = counted
        for element in measure:
            match element.tag:
                case "note":
                    self._read_note(element)
                case "backup":
                    self._move(-self._quarters(element.findtext("duration")))
                case "forward":
                    self._move(self._quarters(element.findtext("duration")))
                case "attributes":
                    self._read_attributes(element)
                case "harmony":
                    self._read_harmony(element)
                case "barline":
                    self._measure.signs += directions.barline_signs(element, self._time)
                case "direction" | "sound":
                    self._read_direction(element)
        self.measures.append(self._measure)
        self._omitted |= omissions_in(measure)

    def omissions(self) -> frozenset[Omission]:
        has_stray_graces = any(self._graces.values())
        return frozenset(self._omitted | ({Omission.GRACE_NOTES} if has_stray_graces else set()))

    def _quarters(self, divisions: str | None) -> Fraction:
        return number(divisions) / self._divisions

    def _move(self, by: Fraction) -> None:
        self._file_time = max(Fraction(0), self._file_time + by)
        self._time = self._true_times.get(self._file_time, self._file_time)
        # A voice may skip to the end of a full bar, but skipping makes no bar overlong.
        full = self._meter.bar_length if self._meter else Fraction(0)
        self._measure.length = max(self._measure.length, min(self._time, full or self._time))

    def _read_note(self, element: Element) -> None:
        children = {child.tag: child for child in element}
        voice, staff = (notes.index(children.get(tag)) for tag in ("voice", "staff"))
        pitch = self._pitch(children, staff)
        if "grace" in children:
            if pitch and "chord" not in children:
                self._graces[voice].append(notes.grace(element, pitch))
            elif pitch:
                self._omitted.add(Omission.GRACE_NOTES)
            return
        stated = self._quarters(element.findtext("duration"))
        duration = notes.true_duration(element, children, stated, 1 / self._divisions)
        if "chord" not in children:
            self._chord_time = self._time
            self._time += duration
            self._file_time += stated or duration
            self._true_times[self._file_time] = self._time
        self._measure.length = max(self._measure.length, self._chord_time + duration)
        if not duration or "cue" in children:
            return
        graces = tuple(self._graces.pop(voice, ())) if pitch else ()
        marks, breathes, tied = notes.notations(element, children, graces)
        lyrics = self._verses.of(element) if pitch and "lyric" in children else ()
        note = Note(0, duration, pitch, lyrics, marks, breathes)
        self._measure.tones.append(Tone(self._chord_time, note, voice, staff, tied and bool(pitch)))

    def _pitch(self, children: dict[str, Element], staff: int) -> Pitch | None:
        element = children.get("pitch")
        if "unpitched" in children or (element is not None and self._on_drum_staff.get(staff)):
            self._omitted.add(Omission.UNPITCHED_NOTES)
            return None
        if element is None:
            return None
        written, is_microtone = notes.pitch(element, children.get("accidental"))
        self.has_microtones |= is_microtone
        return self._transposition.pitch(written)

    def _read_attributes(self, element: Element) -> None:
        self._divisions = number(element.findtext("divisions")) or self._divisions
        if self._divisions < 0:
            raise ValueError("negative divisions")
        if (time := element.find("time")) is not None:
            self._meter = directions.meter(time) or self._meter
            if not self._time:
                self._measure.meter = self._meter
        for clef in element.iterfind("clef"):
            is_drums = clef.findtext("sign") == "percussion"
            self._on_drum_staff[int(clef.get("number", 1))] = is_drums
        key, transpose = element.find("key"), element.find("transpose")
        if key is not None:
            self._written_key = directions.key(key)
        if transpose is not None:
            self._transposition = directions.transposition(transpose)
        if self._written_key and (key is not None or transpose is not None):
            self._transposition = self._transposition.suiting(self._written_key)
            sounding = self._transposition.key(self._written_key)
            self._measure.keys.append(Change(self._time, sounding))

    def _offset_time(self, element: Element) -> Fraction:
        return max(Fraction(0), self._time + self._quarters(element.findtext("offset")))

    def _read_harmony(self, element: Element) -> None:
        if chord := notes.chord_symbol(element, self._transposition.fifths):
            self._measure.chords.append(Change(self._offset_time(element), chord))
        else:
            self._omitted.add(Omission.CHORD_SYMBOLS)

    def _read_direction(self, element: Element) -> None:
        measure = self._measure
        jumps = directions.jumps(element)
        measure.signs += (Sign(self._time, kind) for kind in jumps)
        if tempo := directions.tempo(element):
            # An offset moves only the print, unless it says that it moves the sound.
            sounds_later = element.find("offset[@sound='yes']") is not None
            time = self._offset_time(element) if sounds_later else self._time
            measure.tempos.append(Change(time, tempo))
        elif not jumps and any((words.text or "").strip() for words in element.iter("words")):
            self._omitted.add(Omission.TEXT)
        if label := element.findtext("direction-type/rehearsal"):
            measure.rehearsals.append(Change(self._time, label.strip()))
