"""From a transposing instrument's written pitch to its sounding one."""

from dataclasses import dataclass, replace
from typing import Self

from ...music.piece import WrittenKey
from ...music.pitch import Pitch, fifths_from
from .values import checked_pitch


@dataclass(frozen=True)
class Transposition:
    semitones: int = 0
    fifths: int = 0

    @classmethod
    def by(cls, semitones: int, steps: int | None) -> Self:
        # Files differ in whether the steps count the octaves.
        fifths = None if steps is None else (7 * semitones - 12 * steps + 42) % 84 - 42
        is_sensible = fifths is not None and abs(fifths) <= 7
        return cls(semitones, fifths or 0 if is_sensible else fifths_from(semitones, -5))

    def suiting(self, written: WrittenKey) -> Self:
        """Respelled where the sounding key would have more than seven sharps or flats."""
        signature = written.signature
        if signature is None or not self.fifths or abs(signature + self.fifths) <= 7:
            return self
        return replace(self, fifths=fifths_from(7 * (signature + self.fifths), -5) - signature)

    def key(self, written: WrittenKey) -> WrittenKey:
        stated = (written.signature, written.tonic)
        return WrittenKey(*(None if name is None else name + self.fifths for name in stated))

    def pitch(self, written: Pitch) -> Pitch:
        return checked_pitch(written.transposed(self.semitones, self.fifths))
