"""A note or rest, with its words and marks."""

from dataclasses import dataclass
from enum import Enum
from fractions import Fraction

from .pitch import Pitch


@dataclass(frozen=True, slots=True)
class Syllable:
    """Sung from its note up to the next syllable or rest, so later bare notes are its melisma."""

    text: str
    hyphen: bool = False  # the word goes on
    extender: bool = False  # a line is drawn under the melisma


class Ornament(Enum):
    """The values are MusicXML's element names."""

    TRILL = "trill-mark"
    MORDENT = "mordent"
    INVERTED_MORDENT = "inverted-mordent"
    TURN = "turn"
    INVERTED_TURN = "inverted-turn"
    STACCATO = "staccato"
    ACCENT = "accent"
    TENUTO = "tenuto"


@dataclass(frozen=True, slots=True)
class Grace:
    pitch: Pitch
    written_duration: Fraction = Fraction(1, 2)
    slashed: bool = False


@dataclass(frozen=True, slots=True)
class ChordSymbol:
    root: int  # on the line of fifths
    kind: str = "major"  # as MusicXML names it
    bass: int | None = None
    text: str | None = None  # what follows the root, where the file spells it out
    offset: Fraction = Fraction(0)  # from the start of the note that carries it


@dataclass(frozen=True, slots=True)
class Marks:
    graces: tuple[Grace, ...] = ()
    ornaments: tuple[Ornament, ...] = ()
    chords: tuple[ChordSymbol, ...] = ()
    fermata: bool = False
    starts_slur: bool = False
    ends_slur: bool = False


NO_MARKS = Marks()


@dataclass(frozen=True, slots=True)
class Note:
    """One sound however it is tied, or a rest. The id is unique within its melody."""

    id: int
    duration: Fraction  # in quarter notes
    pitch: Pitch | None = None  # None for a rest
    lyrics: tuple[Syllable | None, ...] = ()  # one entry a verse; may stop short
    marks: Marks = NO_MARKS
    ends_phrase: bool = False  # never set on a rest

    @property
    def syllable(self) -> Syllable | None:
        """What the first verse sings here."""
        return self.lyrics[0] if self.lyrics else None
