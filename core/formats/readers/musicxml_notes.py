"""The parts of MusicXML's notes and chord symbols. A bad value raises ValueError."""

import re
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from xml.etree.ElementTree import Element

from ...music.note import NO_MARKS, ChordSymbol, Grace, Marks, Ornament, Syllable
from ...music.pitch import LETTERS, Pitch, fifths_of
from ...notation.chords import SUFFIXES
from .values import MOST_VERSES, by_verse, dotted

_TYPES = "maxima long breve whole half quarter eighth 16th 32nd 64th 128th 256th 512th 1024th"
TYPE_LENGTHS = {name: Fraction(32, 2**halvings) for halvings, name in enumerate(_TYPES.split())}
_ALTERS = {"sharp": 1, "flat": -1, "double-sharp": 2, "sharp-sharp": 2, "flat-flat": -2}
_ORNAMENTS = {ornament.value: ornament for ornament in Ornament} | {
    "staccatissimo": Ornament.STACCATO,
    "strong-accent": Ornament.ACCENT,
}


@lru_cache(maxsize=4096)
def number(text: str | None) -> Fraction:
    """A missing number is 0."""
    return Fraction(float(text)).limit_denominator(10**6) if text and text.strip() else Fraction(0)


def index(element: Element | None) -> int:
    """The number of a voice or staff."""
    text = "" if element is None else (element.text or "").strip()
    return int(text) if text.isdecimal() else 1


def pitch(element: Element, accidental: Element | None) -> tuple[Pitch, bool]:
    """The nearest pitch, and whether the written one lies between semitones."""
    values = {child.tag: child.text or "" for child in element}
    alter = number(values.get("alter"))
    if "alter" not in values and accidental is not None:  # printed, but given no sound
        alter = Fraction(_ALTERS.get((accidental.text or "").strip(), 0))
    letter = _letter(values.get("step", ""))
    return Pitch.written(letter, round(alter), int(values.get("octave", ""))), alter.denominator > 1


def _letter(text: str) -> str:
    if text.strip().upper() not in tuple(LETTERS):
        raise ValueError(f"no such note name: {text}")
    return text.strip().upper()


def _shown_length(note: Element) -> Fraction:
    plain = TYPE_LENGTHS.get(note.findtext("type", "").strip(), Fraction(0))
    return dotted(plain, len(note.findall("dot")))


def true_duration(
    note: Element, children: dict[str, Element], stated: Fraction, division: Fraction
) -> Fraction:
    """The stated duration, unless that is missing or is a tuplet's, rounded to whole divisions."""
    if stated < 0:
        raise ValueError("negative duration")
    tuplet = children.get("time-modification")
    if tuplet is None:
        return stated or _shown_length(note)
    actual, normal = (number(tuplet.findtext(f"{side}-notes")) for side in ("actual", "normal"))
    exact = _shown_length(note) * normal / actual if actual > 0 and normal > 0 else stated
    was_rounded = exact % division and abs(exact - stated) < 4 * division
    return exact if was_rounded or not stated else stated


def grace(note: Element, pitch: Pitch) -> Grace:
    slashed = note.find("grace[@slash='yes']") is not None
    return Grace(pitch, _shown_length(note) or Fraction(1, 2), slashed)


def notations(
    note: Element, children: dict[str, Element], graces: tuple[Grace, ...]
) -> tuple[Marks, bool, bool]:
    """A note's marks, whether a breath follows it, and whether it is tied to the next."""
    if "notations" not in children and "tie" not in children:
        return replace(NO_MARKS, graces=graces) if graces else NO_MARKS, False, False
    found = [(element.tag, element.get("type")) for element in note.iter()]
    tags = [tag for tag, _ in found]
    marks = Marks(
        graces=graces,
        ornaments=tuple(dict.fromkeys(_ORNAMENTS[tag] for tag in tags if tag in _ORNAMENTS)),
        fermata="fermata" in tags,
        starts_slur=("slur", "start") in found,
        ends_slur=("slur", "stop") in found,
    )
    tied = ("tie", "start") in found or ("tied", "start") in found
    return marks, "breath-mark" in tags or "caesura" in tags, tied


class Verses:
    """Gives each line of a part's words its place."""

    def __init__(self) -> None:
        self._named: dict[str, int] = {}

    def of(self, note: Element) -> tuple[Syllable | None, ...]:
        sung: dict[int, Syllable] = {}
        for position, lyric in enumerate(note.iterfind("lyric")):
            # Several texts under one note are syllables sung as one.
            text = " ".join(filter(None, ((t.text or "").strip() for t in lyric.iterfind("text"))))
            place = self._place(lyric.get("number", str(position + 1)))
            if text and place < MOST_VERSES:
                syllabics = [syllabic.text for syllabic in lyric.iterfind("syllabic")]
                hyphen = bool(syllabics) and syllabics[-1] in ("begin", "middle")
                extend = lyric.find("extend")
                extender = extend is not None and extend.get("type") != "stop"
                sung.setdefault(place, Syllable(text, hyphen, extender))
        return by_verse(sung)

    def _place(self, label: str) -> int:
        """Labels are numbers as a rule, but Sibelius writes "part1verse2"."""
        digits = label[len(label.rstrip("0123456789")) :]
        if digits:
            return max(0, int(digits) - 1)
        return self._named.setdefault(label, len(self._named))


def chord_symbol(harmony: Element, fifths: int) -> ChordSymbol | None:
    """None for a Roman numeral, which has no root of its own."""

    def name(role: str) -> int | None:
        step = harmony.findtext(f"{role}/{role}-step", "").strip()
        alter = round(number(harmony.findtext(f"{role}/{role}-alter")))
        return fifths_of(_letter(step), max(-2, min(2, alter))) + fifths if step else None

    root, kind = name("root"), harmony.find("kind")
    if root is None or kind is None:
        return None
    quality, text = (kind.text or "major").strip(), kind.get("text")
    shown = (each for each in harmony.iterfind("degree") if each.get("print-object") != "no")
    if degrees := [_degree(each) for each in shown]:
        text = SUFFIXES.get(quality, ("",))[0] if text is None else text
        text += "".join(each for each in degrees if re.sub(r"\D", "", each) not in text)
    return ChordSymbol(root, quality, name("bass"), text)


def _degree(degree: Element) -> str:
    """Such as "b9", "add6" or "no3"."""
    alter = number(degree.findtext("degree-alter"))
    sign = "#" if alter > 0 else "b" if alter < 0 else "add"
    is_omitted = degree.findtext("degree-type") == "subtract"
    return ("no" if is_omitted else sign) + str(int(number(degree.findtext("degree-value"))))
