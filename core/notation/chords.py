"""Chord symbols as a lead sheet spells them."""

from ..music.note import ChordSymbol
from ..music.pitch import name_of

NO_CHORD = "N.C."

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


def chord_name(chord: ChordSymbol) -> str:
    """Such as "F#m7/A"."""
    if chord.kind == "none":
        return chord.text or NO_CHORD
    bass = "" if chord.bass is None else f"/{name_of(chord.bass)}"
    return name_of(chord.root) + (chord.text or SUFFIXES.get(chord.kind, ("",))[0]) + bass
