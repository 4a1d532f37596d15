"""The labels that discovered patterns get, and the place in a palette that goes with each."""

import re
from string import ascii_uppercase

from .structure import Pattern

PALETTE_SIZE = 8
_RHYTHM_LETTER = "R"
_MELODY_LETTERS = ascii_uppercase.replace(_RHYTHM_LETTER, "")
_FIRST_RHYTHMIC_COLOUR = 5  # so that R1 does not look like A
# From a parent's colour to its children's, ordered so that the commonest labels all differ.
_CHILD_STEPS = (6, 4, 3, 2, 7, 5, 1)


def melodic_label(index: int) -> str:
    """A to Z, then AA, AB and so on."""
    rounds, letter = divmod(index, len(_MELODY_LETTERS))
    return (melodic_label(rounds - 1) if rounds else "") + _MELODY_LETTERS[letter]


def rhythmic_label(index: int) -> str:
    return f"{_RHYTHM_LETTER}{index + 1}"


def colour_of(pattern: Pattern) -> int:
    """Unless the user chose it, it differs from the parent's and the next sibling's."""
    if pattern.colour is not None:
        return pattern.colour % PALETTE_SIZE
    top, *nested = pattern.label.split(".")
    if rhythmic := re.fullmatch(rf"{_RHYTHM_LETTER}(\d+)", top):
        colour = _FIRST_RHYTHMIC_COLOUR + int(rhythmic[1]) - 1
    else:
        colour = sum(ord(letter) - ord("A") for letter in top) + len(top) - 1
    for step in nested:
        colour = child_colour(colour, int(step) if step.isdecimal() else 1)
    return colour % PALETTE_SIZE


def child_colour(parent_colour: int, number: int) -> int:
    return (parent_colour + _CHILD_STEPS[(number - 1) % len(_CHILD_STEPS)]) % PALETTE_SIZE
