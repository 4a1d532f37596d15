"""A generated melody, with what is needed to make it again."""

from dataclasses import dataclass

from ..music.melody import Melody
from .settings import GenerationSettings


@dataclass(frozen=True)
class Variation:
    melody: Melody
    seed: int  # of its batch
    settings: GenerationSettings
    number: int = 1  # in its batch
