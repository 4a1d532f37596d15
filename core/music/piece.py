"""A score as its file writes it: every part and voice, with repeats folded and ties unjoined.

Times are in quarter notes from the start of the first written bar, even where that is an upbeat.
What the file leaves unsaid stays unknown here, and is guessed when a melody is extracted.
"""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from statistics import fmean

from ..messages import Message
from .form import STRAIGHT_THROUGH, Form
from .meter import Meter
from .note import ChordSymbol, Note
from .omissions import Omission
from .timeline import Change

_MELODY_NAME = re.compile(
    r"\b(melod|sopran|voice|vocal|voz|voix|lead\b|solo\b|cant[ou]|ahots|doinu|singst)", re.I
)


@dataclass(frozen=True, slots=True)
class Tone:
    """A written note or rest at its time. Notes get their ids only in a melody."""

    onset: Fraction
    note: Note
    voice: int = 1
    staff: int = 1
    tied: bool = False  # to the next note of its pitch

    @property
    def end(self) -> Fraction:
        return self.onset + self.note.duration

    @property
    def height(self) -> int:
        """The MIDI number; a rest lies below them all."""
        return self.note.pitch.midi if self.note.pitch else -1


@dataclass(frozen=True, slots=True)
class WrittenKey:
    """As much of a key as the file states. The two together give the mode."""

    signature: int | None = None
    tonic: int | None = None


@dataclass(frozen=True, slots=True)
class Bar:
    """Its length need not be what its metre says."""

    start: Fraction
    length: Fraction
    meter: Meter | None
    number: int | None = None  # where the file gives one


@dataclass(frozen=True)
class Part:
    name: str
    tones: tuple[Tone, ...]  # in order of onset, at sounding pitch
    keys: tuple[Change[WrittenKey], ...] = ()
    chords: tuple[Change[ChordSymbol], ...] = ()
    is_drums: bool = False
    warnings: tuple[Message, ...] = ()
    omitted: frozenset[Omission] = frozenset()

    @cached_property
    def sounds(self) -> tuple[Tone, ...]:
        """The tones that could belong to a melody."""
        return () if self.is_drums else tuple(tone for tone in self.tones if tone.note.pitch)

    @cached_property
    def upper_staff(self) -> tuple[Tone, ...]:
        """The right hand of a keyboard part; the whole of most others."""
        staff = min((tone.staff for tone in self.sounds), default=1)
        return tuple(tone for tone in self.tones if tone.staff == staff)

    @cached_property
    def is_polyphonic(self) -> bool:
        return any(later.onset < tone.end for tone, later in pairwise(self.sounds))


@dataclass(frozen=True)
class Piece:
    parts: tuple[Part, ...]
    bars: tuple[Bar, ...]
    tempos: tuple[Change[float], ...] = ()
    # Legs without signs are an order of sections that no repeat signs express.
    form: Form = STRAIGHT_THROUGH
    title: str = ""
    credit: str = ""
    warnings: tuple[Message, ...] = ()
    # MIDI has no note names, rests or upbeats: only numbers and silence.
    is_performance: bool = False
    has_exact_bars: bool = False  # a performance whose upbeat needs no second guess

    @property
    def length(self) -> Fraction:
        return self.bars[-1].start + self.bars[-1].length if self.bars else Fraction(0)

    @cached_property
    def pitched_parts(self) -> tuple[int, ...]:
        """Indexes of the parts that can give a melody."""
        return tuple(index for index, part in enumerate(self.parts) if part.sounds)

    @property
    def is_polyphonic(self) -> bool:
        return len(self.pitched_parts) > 1 or any(part.is_polyphonic for part in self.parts)

    @cached_property
    def likeliest_part(self) -> int:
        """The part most like a tune: sung, named so, high, in single notes and seldom silent."""
        if len(self.pitched_parts) == 1:
            return self.pitched_parts[0]
        return max(self.pitched_parts, key=self._tunefulness, default=0)

    def _tunefulness(self, index: int) -> float:
        """In octaves of height."""
        part = self.parts[index]
        tones = [tone for tone in part.upper_staff if tone.note.pitch]
        single = len({tone.onset for tone in tones}) / len(tones)
        busy = min(1.0, single * sum(float(tone.note.duration) for tone in tones) / self.length)
        sung = sum(bool(tone.note.lyrics) for tone in tones) > len(tones) / 4
        named = bool(_MELODY_NAME.search(part.name))
        variety = min(1.0, len({tone.height for tone in tones}) / 5)
        height = fmean(tone.height for tone in tones) / 12
        first = index == self.pitched_parts[0]
        return height + 3 * sung + 1.5 * named + single + 1.5 * busy + variety + 0.3 * first
