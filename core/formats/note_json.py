"""A note or rest, with its words and marks, in Doinu's JSON."""

from fractions import Fraction
from typing import Self

from ..music.note import NO_MARKS, ChordSymbol, Grace, Marks, Note, Ornament, Syllable
from ..music.pitch import name_of
from .json_records import Record, Whole, fifths_named, pitch_named, require


class SyllableRecord(Record, frozen=True):
    text: str
    hyphen: bool = False
    extender: bool = False


class GraceRecord(Record, frozen=True):
    pitch: str
    duration: Fraction
    slashed: bool = False

    def __post_init__(self) -> None:
        pitch_named(self.pitch)


class ChordRecord(Record, frozen=True):
    root: str
    kind: str
    offset: Fraction
    bass: str | None = None
    text: str | None = None

    def __post_init__(self) -> None:
        self.restored()

    @classmethod
    def of(cls, chord: ChordSymbol) -> Self:
        bass = None if chord.bass is None else name_of(chord.bass)
        return cls(name_of(chord.root), chord.kind, chord.offset, bass, chord.text)

    def restored(self) -> ChordSymbol:
        bass = None if self.bass is None else fifths_named(self.bass)
        return ChordSymbol(fifths_named(self.root), self.kind, bass, self.text, self.offset)


class MarksRecord(Record, frozen=True):
    graces: tuple[GraceRecord, ...] = ()
    ornaments: tuple[Ornament, ...] = ()  # by their names in MusicXML
    chords: tuple[ChordRecord, ...] = ()
    fermata: bool = False
    starts_slur: bool = False
    ends_slur: bool = False

    @classmethod
    def of(cls, marks: Marks) -> Self:
        return cls(
            tuple(GraceRecord(str(g.pitch), g.written_duration, g.slashed) for g in marks.graces),
            marks.ornaments,
            tuple(map(ChordRecord.of, marks.chords)),
            marks.fermata,
            marks.starts_slur,
            marks.ends_slur,
        )

    def restored(self) -> Marks:
        return Marks(
            tuple(Grace(pitch_named(g.pitch), g.duration, g.slashed) for g in self.graces),
            self.ornaments,
            tuple(chord.restored() for chord in self.chords),
            self.fermata,
            self.starts_slur,
            self.ends_slur,
        )


class EventRecord(Record, frozen=True):
    id: Whole
    pitch: str | None  # None for a rest
    duration: Fraction
    lyrics: tuple[SyllableRecord | None, ...] = ()
    marks: MarksRecord | None = None
    ends_phrase: bool = False

    def __post_init__(self) -> None:
        require(self.duration, "Expected a duration above 0")
        if self.pitch is not None:
            pitch_named(self.pitch)

    @classmethod
    def of(cls, note: Note) -> Self:
        lyrics = [SyllableRecord(s.text, s.hyphen, s.extender) if s else None for s in note.lyrics]
        is_plain = note.marks is NO_MARKS or note.marks == NO_MARKS
        return cls(
            note.id,
            str(note.pitch) if note.pitch else None,
            note.duration,
            tuple(lyrics),
            None if is_plain else MarksRecord.of(note.marks),
            note.ends_phrase,
        )

    def restored(self) -> Note:
        return Note(
            self.id,
            self.duration,
            pitch_named(self.pitch) if self.pitch else None,
            tuple([Syllable(s.text, s.hyphen, s.extender) if s else None for s in self.lyrics]),
            self.marks.restored() if self.marks else NO_MARKS,
            self.ends_phrase and bool(self.pitch),
        )
