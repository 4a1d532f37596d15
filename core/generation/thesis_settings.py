"""What the user can tune in the thesis's methods."""

from dataclasses import dataclass
from enum import StrEnum


class MelodicStructure(StrEnum):
    PATTERNS = "patterns"
    LABELS = "labels"  # one for each pitch of the template
    REDUCED_LABELS = "reduced-labels"  # only where the contour changes


@dataclass(frozen=True)
class ThesisSettings:
    viewpoint: str = "int"  # of the melodic n-gram model
    order: int = 3
    rhythm_order: int = 3  # of the duration model
    structure: MelodicStructure = MelodicStructure.PATTERNS
