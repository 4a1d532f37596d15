"""Chord symbols as a lead sheet spells them."""

from ..music.note import ChordSymbol
from ..music.pitch import name_of

NO_CHORD = "N.C."

# By MusicXML's names for the kinds.
SUFFIXES = {
    "major": "",
    "minor": "m",
    "augmented": "aug",
    "diminished": "dim",
    "dominant": "7",
    "major-seventh": "maj7",
    "minor-seventh": "m7",
    "diminished-seventh": "dim7",
    "augmented-seventh": "aug7",
    "half-diminished": "m7b5",
    "major-minor": "m(maj7)",
    "major-sixth": "6",
    "minor-sixth": "m6",
    "dominant-ninth": "9",
    "major-ninth": "maj9",
    "minor-ninth": "m9",
    "dominant-11th": "11",
    "major-11th": "maj11",
    "minor-11th": "m11",
    "dominant-13th": "13",
    "major-13th": "maj13",
    "minor-13th": "m13",
    "suspended-second": "sus2",
    "suspended-fourth": "sus4",
    "power": "5",
}


def chord_name(chord: ChordSymbol) -> str:
    """Such as "F#m7/A"."""
    if chord.kind == "none":
        return chord.text or NO_CHORD
    bass = "" if chord.bass is None else f"/{name_of(chord.bass)}"
    return name_of(chord.root) + (chord.text or SUFFIXES.get(chord.kind, "")) + bass
