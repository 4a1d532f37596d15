"""What the user can tune in generation."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction


class Vary(StrEnum):
    MELODY = "melody"
    RHYTHM = "rhythm"
    BOTH = "both"


class Method(StrEnum):
    HILL_CLIMB = "hill-climb"


@dataclass(frozen=True)
class GenerationSettings:
    vary: Vary = Vary.MELODY
    method: Method = Method.HILL_CLIMB
    # The vocabularies. None follows the template.
    pitches: frozenset[int] | None = None
    durations: frozenset[Fraction] | None = None
