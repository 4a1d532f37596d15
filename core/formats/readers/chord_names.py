"""Chord symbols that a file spells out, such as "F#m7/A"."""

import re

from ...music.note import ChordSymbol
from ...music.pitch import fifths_of

# MusicXML's kinds, each with the usual suffix first.
SUFFIXES = {
    "major": ("", "M", "maj", "Maj", "ma"),
    "minor": ("m", "min", "mi", "-"),
    "augmented": ("+", "aug"),
    "diminished": ("dim", "o", "°"),
    "dominant": ("7",),
    "major-seventh": ("maj7", "Maj7", "M7", "ma7", "Δ", "Δ7", "△", "△7"),
    "minor-seventh": ("m7", "min7", "mi7", "-7"),
    "diminished-seventh": ("dim7", "o7", "°7"),
    "augmented-seventh": ("+7", "aug7"),
    "half-diminished": ("m7b5", "mi7b5", "ø", "ø7"),
    "major-minor": ("m(maj7)", "mmaj7", "mM7", "mMaj7"),
    "major-sixth": ("6", "maj6", "M6", "ma6"),
    "minor-sixth": ("m6", "min6", "mi6"),
    "dominant-ninth": ("9",),
    "major-ninth": ("maj9", "Maj9", "M9", "ma9"),
    "minor-ninth": ("m9", "min9", "mi9"),
    "dominant-11th": ("11",),
    "major-11th": ("maj11", "Maj11", "M11", "ma11"),
    "minor-11th": ("m11", "min11", "mi11"),
    "dominant-13th": ("13",),
    "major-13th": ("maj13", "Maj13", "M13", "ma13"),
    "minor-13th": ("m13", "min13", "mi13"),
    "suspended-second": ("sus2",),
    "suspended-fourth": ("sus4", "sus"),
    "power": ("5",),
}

_KINDS = {suffix: kind for kind, suffixes in SUFFIXES.items() for suffix in suffixes}
_SIGNS = str.maketrans({"♯": "#", "♭": "b", "♮": "", "=": "", "𝄪": "##", "𝄫": "bb", " ": ""})
_NAME = re.compile(
    r"([A-G])(#{0,2}|b{1,2})"
    r"((?:[Mm]aj|min|m[ai]|dim|aug|sus|add|alt|omit|no|/\d|\([^)]*\)|[-+,#bmMo°øΔ△\d]){0,12})"
    r"(?:/([A-Ga-g])(#{0,2}|b{1,2}))?"
)


def chord_named(text: str, fifths: int = 0) -> ChordSymbol | None:
    """None for text that names no chord. `fifths` transposes it."""
    found = _NAME.fullmatch(text.strip()[:40].translate(_SIGNS))
    if not found:
        return None

    def name(letter: str, signs: str) -> int:
        return fifths_of(letter.upper(), signs.count("#") - signs.count("b")) + fifths

    suffix = found[3]
    known = max(filter(suffix.startswith, _KINDS), key=len)
    bass = name(found[4], found[5]) if found[4] else None
    return ChordSymbol(
        name(found[1], found[2]), _KINDS[known], bass, None if suffix == known else suffix
    )
