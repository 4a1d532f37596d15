"""Notes in ABC: pitches, lengths, beams, tuplets and marks."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import takewhile

from ..music.key import Key
from ..music.meter import Meter
from ..music.note import Grace, Ornament
from ..music.pitch import Pitch, name_of
from ..music.spelling import spell
from ..notation.beams import Beam
from ..notation.chords import chord_name
from ..notation.values import nearest_value
from ..notation.written import WrittenNote
from .abc_text_writer import quoted

_ACCIDENTALS = {-2: "__", -1: "_", 0: "=", 1: "^", 2: "^^"}
# Only the shorthands that every program reads alike.
_DECORATIONS = {
    Ornament.TRILL: "T",
    Ornament.MORDENT: "!mordent!",
    Ornament.INVERTED_MORDENT: "!pralltriller!",
    Ornament.TURN: "!turn!",
    Ornament.INVERTED_TURN: "!invertedturn!",
    Ornament.STACCATO: ".",
    Ornament.ACCENT: "!accent!",
    Ornament.TENUTO: "!tenuto!",
}
_MODES = {"maj": "", "min": "m"}
# How much longer a tune may look in each unit: players expect eighths.
_UNITS = {Fraction(1, 2): 1.0, Fraction(1, 4): 1.5, Fraction(1): 2.0}
_BROKEN = {Fraction(3): ">", Fraction(1, 3): "<"}


def unit_for(notes: Sequence[WrittenNote]) -> Fraction:
    """The L: that leaves the fewest lengths to spell out, in quarter notes."""
    lengths = Counter(length for length, _ in _shown_lengths(notes))

    def clutter(unit: Fraction) -> float:
        return _UNITS[unit] * sum(n * len(_length(each / unit)) for each, n in lengths.items())

    return min(_UNITS, key=clutter)


def key_field(key: Key) -> str:
    mode = key.mode.name[:3].lower()
    return f"K:{name_of(key.tonic)}{_MODES.get(mode, mode)}"


def tempo_field(tempo: float, meter: Meter) -> str:
    """In the metre's beat where that gives a whole number, which is all that ABC allows."""
    beat = meter.beats[0] if len(set(meter.beats)) == 1 else Fraction(1)
    if beat < 1 or beat.numerator > 3 or tempo % beat:
        beat = Fraction(1)
    whole = beat / 4
    return f"Q:{whole.numerator}/{whole.denominator}={max(1, round(tempo / beat))}"


def _length(units: Fraction) -> str:
    count = "" if units.numerator == 1 else str(units.numerator)
    if units.denominator == 1:
        return count
    return f"{count}/{'' if units == Fraction(1, 2) else units.denominator}"


def is_beamed_on(note: WrittenNote) -> bool:
    return bool(note.beams) and note.beams[0] is not Beam.END


class NoteWriter:
    """Writes one bar after another, and states each change of key and tempo on its note."""

    def __init__(self, unit: Fraction, first: WrittenNote) -> None:
        self.has_broken_rhythm = False
        self._unit = unit
        self._first = first  # whose key and tempo are in the header
        self._key = first.key
        self._signed: dict[str, set[int]] = defaultdict(set)

    def bar(self, notes: Sequence[WrittenNote], meter: Meter) -> Iterator[str]:
        """The text of each note, with the space that ends a beam."""
        self._signed.clear()
        for index, (length, broken) in enumerate(_shown_lengths(notes)):
            note = notes[index]
            self.has_broken_rhythm |= bool(broken)
            joint = broken or ("" if is_beamed_on(note) else " ")
            fields = self._fields(note, meter)
            yield fields + _tuplet(notes, index) + self._note(note, length) + joint

    def _fields(self, note: WrittenNote, meter: Meter) -> str:
        fields = [key_field(note.key)] if note.key != self._key else []
        self._key = note.key
        if note is not self._first:
            fields += [tempo_field(mark.tempo, meter) for mark in note.tempos]
        return "".join(f"[{field}]" for field in fields)

    def _note(self, note: WrittenNote, length: Fraction) -> str:
        marks = note.marks
        decorations = [_DECORATIONS[ornament] for ornament in marks.ornaments]
        decorations += ["H" * marks.fermata, "!breath!" * note.breath]
        return "".join(
            [
                *(quoted(chord_name(chord)) for chord in marks.chords),
                self._graces(marks.graces),
                "(" * marks.starts_slur,
                *sorted(decorations),  # abc2midi wants those with a ! first
                self._pitch(note.pitch) if note.pitch else "z",
                _length(length / self._unit),
                "-" * note.tied_on,
                ")" * marks.ends_slur,
            ]
        )

    def _graces(self, graces: Sequence[Grace]) -> str:
        """One group, as abc2midi requires, so only its first note can have a slash."""
        texts = ["/"] if graces and graces[0].slashed else []
        for grace in graces:
            length = nearest_value(grace.written_duration).length
            # A bare grace note is an eighth, even where the unit is longer.
            units = Fraction(1) if length == Fraction(1, 2) < self._unit else length / self._unit
            texts.append(self._pitch(grace.pitch) + _length(units))
        return f"{{{''.join(texts)}}}" if graces else ""

    def _pitch(self, pitch: Pitch) -> str:
        """Programs carry an accidental through the bar in one octave, in all, or not at all.

        So a note goes bare only where it is in the key, and its letter has had no other sign.
        """
        if pitch.alter not in _ACCIDENTALS:
            pitch = spell(pitch.midi, self._key)
        signed, sign = self._signed[pitch.letter], ""
        if pitch.fifths not in self._key.scale or signed - {pitch.alter}:
            signed.add(pitch.alter)
            sign = _ACCIDENTALS[pitch.alter]
        if pitch.octave > 4:
            return sign + pitch.letter.lower() + "'" * (pitch.octave - 5)
        return sign + pitch.letter + "," * (4 - pitch.octave)


def _shown_lengths(notes: Sequence[WrittenNote]) -> Iterator[tuple[Fraction, str]]:
    """Each note's, and any sign of broken rhythm after it. Such a pair shows its mean length."""
    index = 0
    while index < len(notes):
        figure = notes[index].figure
        if broken := _broken_rhythm(notes[index : index + 2]):
            mean = (figure.duration + notes[index + 1].figure.duration) / 2
            yield from ((mean, broken), (mean, ""))
        else:
            yield figure.duration if figure.fills_bar else figure.value.length, ""
        index += 2 if broken else 1


def _broken_rhythm(pair: Sequence[WrittenNote]) -> str:
    """The sign for a dotted note and its short partner under one beam, or nothing."""
    if len(pair) < 2 or not is_beamed_on(pair[0]):
        return ""
    first, second = pair
    is_plain = all(note.figure.duration == note.figure.value.length for note in pair)
    has_one_dot = first.figure.value.dots + second.figure.value.dots == 1
    is_interrupted = first.tied_on or second.marks.graces or second.tempos or second.breath
    # abc2midi shortens such a note first, and then refuses the pair.
    is_staccato = any(Ornament.STACCATO in note.marks.ornaments for note in pair)
    if not (is_plain and has_one_dot) or is_interrupted or is_staccato:
        return ""
    return _BROKEN.get(first.figure.duration / second.figure.duration, "")


def _tuplet(notes: Sequence[WrittenNote], index: int) -> str:
    figure = notes[index].figure
    if figure.tuplet is None:
        # A length that no usual tuplet gives is a tuplet of its own, since players reject A4/45.
        ratio = figure.lone_ratio
        return "" if ratio == 1 else f"({ratio.numerator}:{ratio.denominator}:1"
    if not figure.tuplet.starts:
        return ""
    later = (notes[place].figure.tuplet for place in range(index + 1, len(notes)))
    count = 1 + len(list(takewhile(lambda tuplet: tuplet and not tuplet.starts, later)))
    numbers = (figure.tuplet.actual, figure.tuplet.normal, count)
    return "(3" if numbers == (3, 2, 3) else "({}:{}:{}".format(*numbers)
