"""What the user can tune in generation."""

from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction

from ..music.key import Key
from .thesis_settings import ThesisSettings

CLOSE = 0.1  # the distance of "more like this one"


class Vary(StrEnum):
    MELODY = "melody"
    RHYTHM = "rhythm"
    BOTH = "both"


class Method(StrEnum):
    NATURAL = "natural"
    HILL_CLIMB = "hill-climb"
    RANDOM_WALK = "random-walk"


@dataclass(frozen=True)
class GenerationSettings:
    vary: Vary = Vary.MELODY
    method: Method = Method.NATURAL
    style: str | None = None  # a shipped style's name or a file; None takes the one that suits
    # The vocabularies. None follows the template.
    pitches: frozenset[int] | None = None
    durations: frozenset[Fraction] | None = None
    # Note ids. Locked notes never change; a selection changes with its other occurrences.
    locked: frozenset[int] = frozenset()
    selection: frozenset[int] | None = None
    # From 0 to 1, for the natural method.
    distance: float = 0.75
    adventure: float = 0.5
    # These apply when the melody varies.
    singer_range: tuple[int, int] | None = None  # the lowest and highest MIDI number
    largest_leap: int | None = None  # semitones
    key: Key | None = None
    thesis: ThesisSettings = field(default_factory=ThesisSettings)
