"""One token of a kern spine: a note, a rest or a chord."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from ...music.note import Marks, Note, Ornament
from ...music.pitch import Pitch
from .values import checked_pitch, dotted

_LENGTH = re.compile(r"(\d{1,6})(?:%(\d{1,6}))?")
_LETTERS = re.compile(r"([A-Ga-g])\1*")
_ORNAMENTS = {
    "t": Ornament.TRILL,
    "T": Ornament.TRILL,
    "m": Ornament.INVERTED_MORDENT,  # kern's "mordent" goes to the note above
    "M": Ornament.INVERTED_MORDENT,
    "w": Ornament.MORDENT,
    "W": Ornament.MORDENT,
    "S": Ornament.TURN,
    "$": Ornament.INVERTED_TURN,
    "'": Ornament.STACCATO,
    "`": Ornament.STACCATO,
    "^": Ornament.ACCENT,
    "~": Ornament.TENUTO,
}


@dataclass(frozen=True, slots=True)
class KernNote:
    note: Note
    tied: bool
    is_grace: bool
    is_slashed: bool


@lru_cache(maxsize=8192)
def notes_in(token: str) -> tuple[KernNote, ...]:
    """Raises ValueError for a token that is no music. A chord may give its length only once."""
    parts = [part for part in token.split() if part != "."]
    lengths = [_length(part) for part in parts]
    shared = next(filter(None, lengths), Fraction(0))
    return tuple(_note(part, length or shared) for part, length in zip(parts, lengths, strict=True))


def _length(text: str) -> Fraction:
    written = _LENGTH.search(text)
    if not written:
        return Fraction(0)
    reciprocal, wholes = int(written[1]), int(written[2] or 1)
    # 0 is a breve, 00 a long.
    plain = Fraction(4 * wholes, reciprocal) if reciprocal else Fraction(4 * 2 ** len(written[1]))
    return dotted(plain, text.count("."))


def _note(text: str, length: Fraction) -> KernNote:
    is_grace = "q" in text or "Q" in text
    pitch = None if "r" in text else _pitch(text)
    if not (length or is_grace or "r" in text):
        raise ValueError(text)
    marks = Marks(
        ornaments=tuple(dict.fromkeys(_ORNAMENTS[sign] for sign in text if sign in _ORNAMENTS)),
        fermata=";" in text,
        starts_slur="(" in text,
        ends_slur=")" in text,
    )
    note = Note(0, length, pitch, (), marks, ends_phrase="}" in text or "," in text)
    return KernNote(note, "[" in text or "_" in text, is_grace, text.count("q") == 1)


def _pitch(text: str) -> Pitch | None:
    """None for a bare length, which only takes up time."""
    letters = _LETTERS.search(text)
    if not letters:
        return None
    letter, count = letters[1], len(letters[0])
    octave = 3 + count if letter.islower() else 4 - count
    return checked_pitch(Pitch.written(letter.upper(), text.count("#") - text.count("-"), octave))
