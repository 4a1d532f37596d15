"""A generated melody, with what is needed to make it again and to judge it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ..music.melody import Melody
from .settings import GenerationSettings

Trace = tuple[tuple[int, float], ...]  # (iteration, bits a note) at each gain of a search


@dataclass(frozen=True)
class Variation:
    melody: Melody
    seed: int  # of its batch
    settings: GenerationSettings  # with the style that was used
    number: int = 1  # in its batch
    changed: tuple[int, ...] = ()  # indexes of the notes that differ from the template's
    surprise: tuple[float, ...] = ()  # of each note's pitch and duration in the style, in bits
    # For the thesis's methods, by "pitch" or "duration".
    convergence: Mapping[str, Trace] = field(default_factory=dict, compare=False)

    @property
    def closeness(self) -> float:
        """The share of notes that are as in the template."""
        return 1 - len(self.changed) / len(self.melody.notes)

    @property
    def bits(self) -> float:
        """The mean surprise: the lower, the more typical of the style."""
        return sum(self.surprise) / len(self.melody.notes)
