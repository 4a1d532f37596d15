"""What the user chooses about how a piece is read. None leaves a choice to Doinu."""

from dataclasses import dataclass
from enum import Enum
from typing import Final


class Skyline(Enum):
    SKYLINE = "skyline"


SKYLINE: Final = Skyline.SKYLINE


class Grid(Enum):
    """The shortest notes that a performance is rounded to. A `t` allows triplets too."""

    QUARTER = "4"
    EIGHTH = "8"
    EIGHTH_TRIPLETS = "8t"
    SIXTEENTH = "16"
    SIXTEENTH_TRIPLETS = "16t"
    THIRTY_SECOND = "32"
    THIRTY_SECOND_TRIPLETS = "32t"
    AS_PLAYED = "played"

    @property
    def divisions(self) -> tuple[int, ...]:
        """The ways to divide a quarter note."""
        if self is Grid.AS_PLAYED:
            return (16,)
        plain = int(self.value.removesuffix("t")) // 4
        return (plain, 3 * plain // 2) if self.value.endswith("t") else (plain,)


@dataclass(frozen=True)
class Choices:
    part: int | Skyline | None = None  # from 0
    bars: tuple[int, int] | None = None  # the first and the last, as the score numbers them
    grid: Grid | None = None
    file_beat: bool = False  # whether to keep a file's tempo that its player did not follow
    signatures: bool | None = None  # whether to follow signatures that the notes contradict


NO_CHOICES = Choices()
