"""Chord symbols that a file spells out, such as "F#m7/A"."""

import re

from ...music.note import ChordSymbol
from ...music.pitch import fifths_of
from ...notation.chords import NO_CHORD, SUFFIXES

_KINDS = {suffix: kind for kind, suffixes in SUFFIXES.items() for suffix in suffixes}
_SIGNS = str.maketrans({"♯": "#", "♭": "b", "♮": "", "=": "", "𝄪": "##", "𝄫": "bb", " ": ""})
_NAME = re.compile(
    r"([A-G])(b{1,2}|#{0,2})"
    r"((?:[Mm]aj|min|m[ai]|dim|aug|sus|add|alt|omit|no|/\d|\([^)]*\)|[-+,#bmMo°øΔ△\d]){0,12})"
    r"(?:/([A-Ga-g])(b{1,2}|#{0,2}))?"
)


def chord_named(text: str, fifths: int = 0) -> ChordSymbol | None:
    """None for text that names no chord. `fifths` transposes it."""
    if text.strip() == NO_CHORD:
        return ChordSymbol(0, "none")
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
