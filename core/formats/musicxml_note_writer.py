"""One written note as MusicXML, with the directions and grace notes that come before it."""

from fractions import Fraction
from xml.etree.ElementTree import Element

from ..music.meter import Meter
from ..music.note import ChordSymbol, Ornament
from ..music.pitch import Pitch, alter_of, letter_of
from ..notation.beams import Beam, beamed
from ..notation.values import LONGEST, Value, nearest_value
from ..notation.written import Lyric, TempoMark, WrittenNote
from .xml_elements import add, decimal

_TYPES = {
    LONGEST / 2**halvings: name
    for halvings, name in enumerate(
        ("breve", "whole", "half", "quarter", "eighth", "16th", "32nd", "64th", "128th", "256th")
    )
}
_ACCIDENTALS = {
    -3: "triple-flat",
    -2: "flat-flat",
    -1: "flat",
    0: "natural",
    1: "sharp",
    2: "double-sharp",
    3: "triple-sharp",
}
_ARTICULATIONS = (Ornament.STACCATO, Ornament.ACCENT, Ornament.TENUTO)
# By whether the word has begun, and whether it goes on.
_SYLLABIC = {
    (False, False): "single",
    (False, True): "begin",
    (True, True): "middle",
    (True, False): "end",
}


def add_note(
    measure: Element, note: WrittenNote, meter: Meter, duration: Fraction, divisions: int
) -> Element:
    for mark in note.tempos:
        _add_tempo(measure, mark, meter, divisions)
    for chord in note.marks.chords:
        add_chord(measure, chord, divisions)
    _add_graces(measure, note)
    figure = note.figure
    element = add(measure, "note")
    if note.pitch:
        _add_pitch(element, note.pitch)
    else:
        add(element, "rest", measure="yes" if figure.fills_bar else None)
    add(element, "duration", int(duration * divisions))
    for kind in _ends(note.tied_from, note.tied_on):
        add(element, "tie", type=kind)
    add(element, "voice", 1)
    if not figure.fills_bar:
        _add_value(element, figure.value)
    if note.pitch and note.shows_accidental:
        _add_accidental(element, note.pitch)
    if figure.tuplet:
        modification = add(element, "time-modification")
        add(modification, "actual-notes", figure.tuplet.actual)
        add(modification, "normal-notes", figure.tuplet.normal)
    _add_beams(element, note.beams)
    if len(notations := _notations(note)):
        element.append(notations)
    for lyric in note.lyrics:
        _add_lyric(element, lyric)
    return element


def _ends(stops: bool, starts: bool) -> list[str]:
    return ["stop"] * stops + ["start"] * starts


def _add_pitch(element: Element, pitch: Pitch) -> None:
    written = add(element, "pitch")
    add(written, "step", pitch.letter)
    if pitch.alter:
        add(written, "alter", pitch.alter)
    add(written, "octave", pitch.octave)


def _add_value(element: Element, value: Value) -> None:
    add(element, "type", _TYPES[value.base])
    for _ in range(value.dots):
        add(element, "dot")


def _add_accidental(element: Element, pitch: Pitch) -> None:
    if pitch.alter in _ACCIDENTALS:
        add(element, "accidental", _ACCIDENTALS[pitch.alter])


def _add_beams(element: Element, beams: tuple[Beam, ...]) -> None:
    for number, beam in enumerate(beams, 1):
        add(element, "beam", beam.value, number=number)


def _add_graces(measure: Element, note: WrittenNote) -> None:
    graces = note.marks.graces
    values = [nearest_value(grace.written_duration) for grace in graces]
    flags = [value.flags for value in values]
    beams = beamed(flags) if len(flags) > 1 and all(flags) else [()] * len(flags)
    for index, grace in enumerate(graces):
        element = add(measure, "note")
        add(element, "grace", slash="yes" if grace.slashed else None)
        _add_pitch(element, grace.pitch)
        add(element, "voice", 1)
        _add_value(element, values[index])
        if note.grace_accidentals[index]:
            _add_accidental(element, grace.pitch)
        _add_beams(element, beams[index])


def _notations(note: WrittenNote) -> Element:
    notations, marks, tuplet = Element("notations"), note.marks, note.figure.tuplet
    for kind in _ends(note.tied_from, note.tied_on):
        add(notations, "tied", type=kind)
    for kind in _ends(marks.ends_slur, marks.starts_slur):
        add(notations, "slur", type=kind, number=1)
    if tuplet and tuplet.starts:
        add(notations, "tuplet", type="start", bracket="no" if note.beams else "yes")
    if tuplet and tuplet.stops:
        add(notations, "tuplet", type="stop")
    ornaments = [mark.value for mark in marks.ornaments if mark not in _ARTICULATIONS]
    articulations = [mark.value for mark in marks.ornaments if mark in _ARTICULATIONS]
    articulations += ["breath-mark"] * note.breath
    for tag, names in (("ornaments", ornaments), ("articulations", articulations)):
        if names:
            add(notations, tag).extend(map(Element, names))
    if marks.fermata:
        add(notations, "fermata", type="upright")
    return notations


def _add_lyric(element: Element, lyric: Lyric) -> None:
    written = add(element, "lyric", number=lyric.verse + 1)
    if lyric.syllable is None:
        add(written, "extend", type="stop")
        return
    add(written, "syllabic", _SYLLABIC[lyric.continues_word, lyric.syllable.hyphen])
    add(written, "text", lyric.syllable.text)
    if lyric.syllable.extender:
        add(written, "extend", type="start")


def add_chord(measure: Element, chord: ChordSymbol, divisions: int) -> None:
    harmony = add(measure, "harmony")
    _add_note_name(harmony, "root", chord.root)
    add(harmony, "kind", chord.kind, text=chord.text)
    if chord.bass is not None:
        _add_note_name(harmony, "bass", chord.bass)
    if chord.offset:
        add(harmony, "offset", round(chord.offset * divisions))


def _add_note_name(harmony: Element, tag: str, fifths: int) -> None:
    name = add(harmony, tag)
    add(name, f"{tag}-step", letter_of(fifths))
    if alter_of(fifths):
        add(name, f"{tag}-alter", alter_of(fifths))


def _add_tempo(measure: Element, mark: TempoMark, meter: Meter, divisions: int) -> None:
    direction = add(measure, "direction", placement="above")
    metronome = add(add(direction, "direction-type"), "metronome")
    is_dotted = set(meter.beats) == {Fraction(3, 2)}
    add(metronome, "beat-unit", "quarter")
    if is_dotted:
        add(metronome, "beat-unit-dot")
    add(metronome, "per-minute", round(mark.tempo / (1.5 if is_dotted else 1)))
    if mark.offset:
        add(direction, "offset", round(mark.offset * divisions), sound="yes")
    add(direction, "sound", tempo=decimal(mark.tempo))
