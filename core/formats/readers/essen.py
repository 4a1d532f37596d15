"""The dialect of ABC that the Essen folk songs were converted to.

Each line is a phrase, and no barline is written at its end, even where a bar ends there. An
accidental lasts until a written barline. `K:` gives only the tonic: the signature is always the
major one, and any other mode shows as accidentals.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from ...music.piece import Piece, WrittenKey
from .abc_fields import field_value, is_music

SONG_NUMBER = re.compile(r"([A-Z]{1,2}\d{3,4})[A-Za-z\d]{0,2}")
# Some titles still have these at their places in DOS's code page.
DOS_LETTERS = {letter.encode("cp437")[0]: letter for letter in "äöüÄÖÜé"}

_BARE_NOTES = re.compile(r"[A-Ga-gz\d ,'^_=|-]+")
_LAST_NOTE = re.compile(r"[_=^]*[A-Ga-g][^A-Ga-g]*$")
_GERMAN_KEYS = {"H": "B", "Es": "Eb"}


def is_song(lines: Sequence[str]) -> bool:
    """Whether a tune has Essen's song number and origin, and lines of bare notes left open."""
    music = [line for line in lines if is_music(line)]
    return (
        bool(SONG_NUMBER.match(field_value(lines, "N") or ""))
        and field_value(lines, "O") is not None
        and all(_BARE_NOTES.fullmatch(line) for line in music)
        and 2 * sum(line.endswith("|") for line in music) < len(music)
    )


def as_plain_abc(lines: Sequence[str]) -> list[str]:
    return [_plain_line(line) for line in lines]


def _plain_line(line: str) -> str:
    if is_music(line):
        return _LAST_NOTE.sub(r"!breath!\g<0>", line)
    value = line[2:].strip()
    if line.startswith("K:"):
        return f"K:{_GERMAN_KEYS.get(value, value)}"
    return "M:none" if line.startswith("M:") and value.startswith("FREI") else line


def with_open_mode(piece: Piece) -> Piece:
    """The piece with its tonic known and its mode left to be guessed."""
    (part,) = piece.parts
    keys = tuple(replace(key, value=WrittenKey(tonic=key.value.tonic)) for key in part.keys)
    return replace(piece, parts=(replace(part, keys=keys),))
