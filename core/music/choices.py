"""What the user chooses about how a piece is read. None leaves a choice to Doinu."""

from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from typing import Final


class Skyline(Enum):
    SKYLINE = "skyline"


SKYLINE: Final = Skyline.SKYLINE


@dataclass(frozen=True)
class Choices:
    part: int | Skyline | None = None  # from 0
    bars: tuple[int, int] | None = None  # the first and the last, as the score numbers them
    grid: Fraction | None = None  # what a performance's times are rounded to, in quarter notes
    signatures: bool | None = None  # whether to follow signatures that the notes contradict


NO_CHOICES = Choices()
