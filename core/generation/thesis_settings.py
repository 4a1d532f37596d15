"""What the user can tune in the thesis's methods."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ThesisSettings:
    viewpoint: str = "int"  # of the melodic n-gram model
    order: int = 3
