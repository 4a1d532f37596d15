"""The notes of one bar as an MEI layer."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element

from ..music.key import Key
from ..music.note import Ornament
from ..music.pitch import Pitch
from ..music.spelling import spell
from ..notation.beams import Beam
from ..notation.values import LONGEST, Value, nearest_value
from ..notation.written import Lyric, WrittenNote
from .xml_elements import add

_PRINTED = {-3: "tf", -2: "ff", -1: "f", 0: "n", 1: "s", 2: "x", 3: "ts"}
_SOUNDED = _PRINTED | {2: "ss"}
_ARTICULATIONS = {Ornament.STACCATO: "stacc", Ornament.ACCENT: "acc", Ornament.TENUTO: "ten"}
# By whether the word has begun, and whether it goes on.
_WORD_POSITIONS = {(False, True): "i", (True, True): "m", (True, False): "t"}


def add_key(parent: Element, key: Key) -> None:
    count = abs(key.signature)
    signature = f"{count}{'s' if key.signature > 0 else 'f'}" if count else "0"
    add(parent, "keySig", sig=signature, mode=key.mode.name.lower())


def add_notes(layer: Element, notes: Sequence[WrittenNote], ids: Sequence[str]) -> None:
    parents = [layer]
    for index, note in enumerate(notes):
        figure, tuplet = note.figure, note.figure.tuplet
        if index and note.key != notes[index - 1].key:
            add_key(parents[-1], note.key)
        _add_graces(parents[-1], note)
        if tuplet and tuplet.starts:
            parents.append(add(parents[-1], "tuplet", num=tuplet.actual, numbase=tuplet.normal))
        if note.beams[:1] == (Beam.BEGIN,):
            parents.append(add(parents[-1], "beam"))
        parent = parents[-1]
        if figure.lone_ratio != 1:
            actual, normal = figure.lone_ratio.as_integer_ratio()
            parent = add(parent, "tuplet", num=actual, numbase=normal, **{"num.visible": "false"})
        _add_note(parent, note).set("xml:id", ids[index])
        if note.beams[:1] == (Beam.END,):
            parents.pop()
        if tuplet and tuplet.stops:
            parents.pop()


def _add_note(parent: Element, note: WrittenNote) -> Element:
    if note.figure.fills_bar:
        return add(parent, "mRest")
    if note.pitch is None:
        return add(parent, "rest", **_length(note.figure.value))
    element = _add_head(parent, note.pitch, note.figure.value, note.shows_accidental)
    for ornament in note.marks.ornaments:
        if ornament in _ARTICULATIONS:
            add(element, "artic", artic=_ARTICULATIONS[ornament])
    for lyric in note.lyrics:
        _add_lyric(element, lyric)
    return element


def _length(value: Value) -> dict[str, object]:
    return {"dur": "breve" if value.base == LONGEST else 4 / value.base, "dots": value.dots or None}


def _add_head(parent: Element, pitch: Pitch, value: Value, shows_accidental: bool) -> Element:
    """The sounding accidental is always stated, since readers don't all apply the key's."""
    if pitch.alter not in _PRINTED:
        pitch, shows_accidental = spell(pitch.midi, Key()), True
    element = add(parent, "note", pname=pitch.letter.lower(), oct=pitch.octave, **_length(value))
    if shows_accidental:
        element.set("accid", _PRINTED[pitch.alter])
    elif pitch.alter:
        element.set("accid.ges", _SOUNDED[pitch.alter])
    return element


def _add_graces(parent: Element, note: WrittenNote) -> None:
    graces = note.marks.graces
    values = [nearest_value(grace.written_duration) for grace in graces]
    if len(graces) > 1 and all(value.flags for value in values) and parent.tag != "beam":
        parent = add(parent, "beam")
    for grace, value, shows in zip(graces, values, note.grace_accidentals, strict=True):
        element = _add_head(parent, grace.pitch, value, shows)
        element.set("grace", "unacc" if grace.slashed else "acc")
        if grace.slashed:
            element.set("stem.mod", "1slash")


def _add_lyric(note: Element, lyric: Lyric) -> None:
    if syllable := lyric.syllable:
        add(
            add(note, "verse", n=lyric.verse + 1),
            "syl",
            syllable.text,
            wordpos=_WORD_POSITIONS.get((lyric.continues_word, syllable.hyphen)),
            con="u" if syllable.extender else "d" if syllable.hyphen else None,
        )
