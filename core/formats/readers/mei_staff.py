"""One MEI staff: the signatures in force on it, and the notes that it has gathered."""

import re
from dataclasses import dataclass, field, replace
from fractions import Fraction
from xml.etree.ElementTree import Element

from ...messages import DoinuError
from ...music.meter import FREE_METER, Meter
from ...music.note import NO_MARKS, ChordSymbol, Grace, Marks, Note, Ornament, Syllable
from ...music.omissions import Omission
from ...music.piece import Tone, WrittenKey
from ...music.pitch import LETTERS, Pitch, alter_of, fifths_of, letter_of
from ...music.timeline import Change
from .mei_markup import text_of
from .transposition import Transposition
from .values import meter_of_signatures, mode_named

# In semitones. The rest lie between semitones, and get the nearest as MusicXML's do.
_ALTERS = {"n": 0, "s": 1, "f": -1, "ss": 2, "x": 2, "ff": -2, "ns": 1, "nf": -1}
_ALTERS |= {"xs": 3, "sx": 3, "ts": 3, "tf": -3}
_MICROTONES = {"su": 2, "3qs": 2, "fd": -2, "3qf": -2}
_SYMBOLS = {"common": Meter(4, 4), "cut": Meter(2, 2), "open": FREE_METER}


@dataclass(eq=False)
class Event:
    """A note or rest. Marks that stand at the bar's end still change it."""

    onset: Fraction
    duration: Fraction
    voice: int
    context: "Context"
    letter: str = ""  # none for a rest
    octave: int = 4
    written_accidental: str | None = None
    sounding_accidental: str | None = None
    octave_is_sounding: bool = False
    grace: str | None = None  # a grace note's duration is only its look
    lyrics: tuple[Syllable | None, ...] = ()
    marks: Marks = NO_MARKS
    tied: bool = False
    ends_phrase: bool = False

    def add_ornament(self, ornament: Ornament) -> None:
        ornaments = tuple(dict.fromkeys((*self.marks.ornaments, ornament)))
        self.marks = replace(self.marks, ornaments=ornaments)


@dataclass(frozen=True, eq=False)
class Context:
    """What gives the notes of one bar their pitch."""

    signature: dict[str, int]
    transposition: Transposition
    accidentals: dict[tuple[str, int], int] = field(default_factory=dict)


@dataclass
class Staff:
    name: str = ""
    meter: Meter | None = None
    is_drums: bool = False
    is_tablature: bool = False
    has_microtones: bool = False
    ticks: int = 0  # in a quarter note
    default_length: str | None = None
    default_octave: str | None = None
    context: Context = field(default_factory=lambda: Context({}, Transposition()))
    written_key: WrittenKey | None = None
    keys: dict[Fraction, WrittenKey] = field(default_factory=dict)
    chords: list[Change[ChordSymbol]] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    omitted: set[Omission] = field(default_factory=set)
    _has_own_key: bool = False

    def define(self, definition: Element, time: Fraction) -> None:
        """From a scoreDef, a staffDef, or a lone clef, keySig or meterSig."""
        if (notation := definition.get("notationtype", "")).startswith(("mensural", "neume")):
            raise DoinuError("mei-neumes" if notation == "neume" else "mensural-notation")
        self.is_tablature |= notation.startswith("tab")
        stated = _attributes(definition)
        if definition.tag == "staffDef":
            self.name = self.name or label_of(definition)
        self.meter = _meter(definition, stated) or self.meter
        self.is_drums = stated.get("clef.shape", "perc" * self.is_drums) == "perc"
        self.ticks = int(stated.get("ppq", self.ticks))
        self.default_length = stated.get("dur.default", self.default_length)
        self.default_octave = stated.get("oct.default") or stated.get(
            "octave.default", self.default_octave
        )
        signature, transposition = self.context.signature, self.context.transposition
        if "trans.semi" in stated:
            steps = int(stated["trans.diat"]) if "trans.diat" in stated else None
            transposition = Transposition.by(round(float(stated["trans.semi"])), steps)
        is_score = definition.tag == "scoreDef"
        # Where a transposing staff has its own signature, the score's is the sounding one.
        shift = -transposition.fifths if is_score and self._has_own_key else 0
        if key := _key(definition, stated, self.written_key, shift):
            self.written_key, signature = key
            self._has_own_key |= not is_score
        if self.written_key and (key or "trans.semi" in stated):
            transposition = transposition.suiting(self.written_key)
            self.keys[time] = transposition.key(self.written_key)
        if key or "trans.semi" in stated:
            self.context = Context(signature, transposition)

    def start_bar(self) -> None:
        self.context = Context(self.context.signature, self.context.transposition)

    def tones(self, staff: int) -> list[Tone]:
        tones: list[Tone] = []
        graces: dict[int, list[Grace]] = {}
        held: dict[tuple[str, int, Fraction], int] = {}
        for event in sorted(self.events, key=lambda event: event.onset):
            pitch = self._pitch(event, held) if event.letter else None
            if event.grace:
                if pitch:
                    grace = Grace(pitch, event.duration, event.grace == "unacc")
                    graces.setdefault(event.voice, []).append(grace)
                continue
            marks = event.marks
            if pitch and event.voice in graces:
                marks = replace(marks, graces=tuple(graces.pop(event.voice)))
            note = Note(0, event.duration, pitch, event.lyrics, marks, event.ends_phrase)
            tones.append(Tone(event.onset, note, event.voice, staff, event.tied and bool(pitch)))
        if graces:
            self.omitted.add(Omission.GRACE_NOTES)
        return tones

    def _pitch(self, event: Event, held: dict[tuple[str, int, Fraction], int]) -> Pitch:
        """Many files leave a note's sound to the signature, the bar's accidentals and ties."""
        context, place = event.context, (event.letter, event.octave)
        if event.written_accidental:
            context.accidentals[place] = self._alter(event.written_accidental)
        if sign := event.sounding_accidental or event.written_accidental:
            alter = self._alter(sign)
        else:
            in_force = context.accidentals.get(place, context.signature.get(event.letter, 0))
            alter = held.get((*place, event.onset), in_force)
        if event.tied:
            held[(*place, event.onset + event.duration)] = alter
        return context.transposition.pitch(Pitch.written(event.letter, alter, event.octave))

    def _alter(self, sign: str) -> int:
        self.has_microtones |= sign not in _ALTERS
        return _ALTERS.get(sign, _MICROTONES.get(sign, 0))


def label_of(element: Element) -> str:
    return text_of(element.find("label")) or element.get("label", "")


def letter_named(name: str) -> str:
    if name.strip().upper() not in tuple(LETTERS):
        raise ValueError(f"no such note name: {name}")
    return name.strip().upper()


def _attributes(definition: Element) -> dict[str, str]:
    """Signatures may be attributes or elements. Both get the attributes' names."""
    stated = {"key.sig" if name == "keysig" else name: value for name, value in definition.items()}
    prefixes = {"keySig": "key", "meterSig": "meter", "clef": "clef"}
    for element in (*definition.findall("meterSigGrp/meterSig")[:1], *definition, definition):
        if prefix := prefixes.get(element.tag):
            stated |= {f"{prefix}.{name}": value for name, value in element.items()}
    return stated


def _meter(definition: Element, stated: dict[str, str]) -> Meter | None:
    mixed = definition.findall("meterSigGrp[@func='mixed']/meterSig")
    signatures = [(sign.get("count"), sign.get("unit")) for sign in mixed]
    written = signatures or [(stated.get("meter.count"), stated.get("meter.unit"))]
    return meter_of_signatures(written) or _SYMBOLS.get(stated.get("meter.sym", ""))


def _key(
    definition: Element, stated: dict[str, str], before: WrittenKey | None, shift: int
) -> tuple[WrittenKey, dict[str, int]] | None:
    """The key, and the accidental that it gives each letter."""
    mode = mode_named(stated.get("key.mode", ""))
    tonic = None
    if "key.pname" in stated:
        alter = _ALTERS.get(stated.get("key.accid", "n"), 0)
        tonic = fifths_of(letter_named(stated["key.pname"]), alter) + shift
    own = definition.findall("keySig/keyAccid") or definition.findall("keyAccid")
    if written := re.fullmatch(r"([0-7])([sf]?)", stated.get("key.sig", "")):
        signature = shift + (-int(written[1]) if written[2] == "f" else int(written[1]))
    elif own:
        signs = {letter_named(a.get("pname", "")): _ALTERS.get(a.get("accid", ""), 0) for a in own}
        return WrittenKey(tonic=tonic), signs
    elif tonic is not None and before is None:
        return WrittenKey(tonic - mode.value if mode else None, tonic), {}
    else:
        return None
    if mode:
        # The signature may be older practice's, a flat short; a named key is the truth.
        tonic = signature + mode.value if tonic is None else tonic
    key = WrittenKey(tonic - mode.value if mode and tonic is not None else signature, tonic)
    return key, {letter_of(name): alter_of(name) for name in range(signature - 1, signature + 6)}
