"""Keys: a tonic and a mode."""

from dataclasses import dataclass
from enum import Enum
from typing import Self

from .pitch import fifths_from, name_of, pitch_class_of


class Mode(Enum):
    """The value is how many fifths the tonic lies above the major key of its signature."""

    LYDIAN = -1
    MAJOR = 0
    MIXOLYDIAN = 1
    DORIAN = 2
    MINOR = 3
    PHRYGIAN = 4
    LOCRIAN = 5

    @property
    def has_minor_third(self) -> bool:
        return self.value >= Mode.DORIAN.value


@dataclass(frozen=True, slots=True)
class Key:
    tonic: int = 0  # on the line of fifths
    mode: Mode = Mode.MAJOR

    @classmethod
    def of_signature(cls, signature: int, mode: Mode = Mode.MAJOR) -> Self:
        return cls(signature + mode.value, mode)

    @classmethod
    def of_pitch_class(cls, pitch_class: int, mode: Mode = Mode.MAJOR) -> Self:
        """The key on that tonic with at most five flats or six sharps."""
        return cls(fifths_from(pitch_class, mode.value - 5), mode)

    @property
    def signature(self) -> int:
        """Sharps, or flats if negative."""
        return self.tonic - self.mode.value

    @property
    def tonic_pitch_class(self) -> int:
        return pitch_class_of(self.tonic)

    @property
    def scale(self) -> range:
        """The seven note names, on the line of fifths."""
        return range(self.signature - 1, self.signature + 6)

    @property
    def pitch_classes(self) -> frozenset[int]:
        return frozenset(map(pitch_class_of, self.scale))

    def __str__(self) -> str:
        return f"{name_of(self.tonic)} {self.mode.name.lower()}"
