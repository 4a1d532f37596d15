"""Spelled pitches.

A note name is a place on the line of fifths: F is -1, C is 0, G is 1, F sharp is 6 and B flat
is -2. Transposing and spelling in a key are then sums.
"""

from dataclasses import dataclass
from typing import Self

LETTERS = "CDEFGAB"
_FIFTHS_ORDER = "FCGDAEB"
_SEMITONES = dict(zip(LETTERS, (0, 2, 4, 5, 7, 9, 11), strict=True))


def fifths_of(letter: str, alter: int = 0) -> int:
    return _FIFTHS_ORDER.index(letter) - 1 + 7 * alter


def letter_of(fifths: int) -> str:
    return _FIFTHS_ORDER[(fifths + 1) % 7]


def alter_of(fifths: int) -> int:
    return (fifths + 1) // 7


def pitch_class_of(fifths: int) -> int:
    return fifths * 7 % 12


def name_of(fifths: int) -> str:
    """A note name in ASCII, such as "F#" or "Bb"."""
    alter = alter_of(fifths)
    return letter_of(fifths) + ("#" * alter if alter > 0 else "b" * -alter)


def fifths_from(pitch_class: int, flattest: int) -> int:
    """The name of a pitch class among the twelve that start at `flattest`."""
    return flattest + (pitch_class * 7 - flattest) % 12


@dataclass(frozen=True, slots=True)
class Pitch:
    midi: int
    fifths: int

    @classmethod
    def written(cls, letter: str, alter: int, octave: int) -> Self:
        """The pitch of a letter in an octave, where middle C is C4."""
        return cls(12 * (octave + 1) + _SEMITONES[letter] + alter, fifths_of(letter, alter))

    @property
    def letter(self) -> str:
        return letter_of(self.fifths)

    @property
    def alter(self) -> int:
        return alter_of(self.fifths)

    @property
    def octave(self) -> int:
        return (self.midi - self.alter) // 12 - 1

    @property
    def staff_step(self) -> int:
        """Lines and spaces above C0."""
        return 7 * self.octave + LETTERS.index(self.letter)

    def transposed(self, semitones: int, fifths: int) -> "Pitch":
        return Pitch(self.midi + semitones, self.fifths + fifths)

    def __str__(self) -> str:
        return f"{name_of(self.fifths)}{self.octave}"
