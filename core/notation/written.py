"""What stands on the page: bars of written notes. Times are in quarter notes."""

from dataclasses import dataclass, field
from enum import Enum
from fractions import Fraction

from ..music.form import Sign
from ..music.key import Key
from ..music.meter import Meter
from ..music.note import Marks, Syllable
from ..music.pitch import LETTERS, Pitch
from .beams import Beam
from .rhythm import Figure


class Clef(Enum):
    """The value is the staff step of the middle line."""

    TREBLE = 34
    TENOR = 27  # the treble clef, sounding an octave lower
    BASS = 22

    @property
    def middle_line(self) -> Pitch:
        octave, step = divmod(self.value, len(LETTERS))
        return Pitch.written(LETTERS[step], 0, octave)


@dataclass(frozen=True, slots=True)
class Lyric:
    verse: int  # from 0
    syllable: Syllable | None  # None where an extender line ends
    continues_word: bool = False


@dataclass(frozen=True, slots=True)
class TempoMark:
    offset: Fraction  # from the start of the written note
    tempo: float


@dataclass(frozen=True, slots=True)
class WrittenNote:
    """One notehead or rest. An event that is tied has several, which share out its marks.

    Those that look the same in their bars are equal, wherever they stand in the melody.
    """

    place: int = field(compare=False)  # of the event in `Melody.events`
    onset: Fraction = field(compare=False)
    figure: Figure
    pitch: Pitch | None
    key: Key
    marks: Marks
    tied_from: bool = False
    tied_on: bool = False
    shows_accidental: bool = False
    grace_accidentals: tuple[bool, ...] = ()
    beams: tuple[Beam, ...] = ()
    lyrics: tuple[Lyric, ...] = ()
    tempos: tuple[TempoMark, ...] = ()
    breath: bool = False

    @property
    def end(self) -> Fraction:
        return self.onset + self.figure.duration


@dataclass(frozen=True, slots=True)
class Bar:
    number: int  # an upbeat is 0, and the two halves of a divided bar share a number
    meter: Meter
    notes: tuple[WrittenNote, ...]
    is_partial: bool = False  # shorter than its metre, on purpose
    is_last: bool = False
    is_divided: bool = False  # the next one completes it, with no sign between them
    opening_signs: tuple[Sign, ...] = ()
    closing_signs: tuple[Sign, ...] = ()
    runs_on: bool = False  # cut by a line break, so it has no barline
