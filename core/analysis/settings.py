"""What the user can tune in the analysis."""

from dataclasses import dataclass
from enum import StrEnum

from .viewpoints import MELODIC

DEFAULT_THRESHOLD = 9.5


class Covering(StrEnum):
    """Which of the patterns that reach the threshold is taken first."""

    INTEREST = "interest"
    LENGTH = "length"


@dataclass(frozen=True)
class AnalysisSettings:
    melodic_threshold: float = DEFAULT_THRESHOLD
    rhythmic_threshold: float = DEFAULT_THRESHOLD
    # Melodic names may end in "+d3pc". Without "dur" there is no rhythmic structure.
    viewpoints: tuple[str, ...] = (*(viewpoint.name for viewpoint in MELODIC), "dur")
    min_length: int = 3  # notes
    max_depth: int = 3  # levels; 1 means no nesting
    covering: Covering = Covering.INTEREST
