"""MusicXML's signatures, barlines and directions. A bad value raises ValueError."""

import re
from fractions import Fraction
from xml.etree.ElementTree import Element

from ...music.form import Sign, SignKind
from ...music.meter import FREE_METER, Meter
from ...music.piece import WrittenKey
from .musicxml_notes import TYPE_LENGTHS, number
from .transposition import Transposition
from .values import dotted, is_tempo, jump_named, meter_of_signatures, mode_named, passes_named

_RIGHT_BARLINE = Fraction(-1)  # its time is known only once every part has been read
_SOUNDS = {
    "segno": SignKind.SEGNO,
    "coda": SignKind.CODA,
    "tocoda": SignKind.TO_CODA,
    "fine": SignKind.FINE,
    "dacapo": SignKind.DA_CAPO,
    "dalsegno": SignKind.DAL_SEGNO,
}
_SYMBOLS = ("segno", "coda")


def meter(time: Element) -> Meter | None:
    if time.find("senza-misura") is not None:
        return FREE_METER
    written = zip(time.iterfind("beats"), time.iterfind("beat-type"), strict=False)
    return meter_of_signatures((count.text, unit.text) for count, unit in written)


def key(element: Element) -> WrittenKey:
    fifths = element.findtext("fifths")
    if fifths is None or abs(signature := int(number(fifths))) > 7:
        return WrittenKey()
    mode = mode_named(element.findtext("mode", ""))
    return WrittenKey(signature, signature + mode.value if mode else None)


def transposition(element: Element) -> Transposition:
    semitones, octaves = (number(element.findtext(tag)) for tag in ("chromatic", "octave-change"))
    steps = element.findtext("diatonic")
    return Transposition.by(
        int(semitones) + 12 * int(octaves), None if steps is None else int(number(steps))
    )


def barline_signs(barline: Element, now: Fraction) -> list[Sign]:
    time = {"left": Fraction(0), "middle": now}.get(barline.get("location", ""), _RIGHT_BARLINE)
    # A start or an end that names no side stands where it was written.
    opening = time if barline.get("location") or now else Fraction(0)
    signs = [Sign(opening, _SOUNDS[tag]) for tag in _SYMBOLS if barline.find(tag) is not None]
    for repeat in barline.iterfind("repeat"):
        times = int(number(repeat.get("times")))
        if repeat.get("direction") == "forward":
            signs.append(Sign(opening, SignKind.START_REPEAT))
        else:
            signs.append(Sign(time, SignKind.END_REPEAT, (times,) if times > 2 else ()))
    for ending in barline.iterfind("ending"):
        if ending.get("type") == "start":
            passes = passes_named(ending.get("number", ""))
            signs.append(Sign(opening, SignKind.START_ENDING, passes))
        else:
            signs.append(Sign(time, SignKind.END_ENDING))
    return signs


def jumps(direction: Element) -> list[SignKind]:
    """What the direction tells a player to do; failing that, what it tells a reader."""
    played = [
        kind
        for sound in direction.iter("sound")
        for name, kind in _SOUNDS.items()
        if sound.get(name, "no") != "no"
    ]
    if played:
        return played
    worded = [kind for words in direction.iter("words") if (kind := jump_named(words.text or ""))]
    return worded or [_SOUNDS[e.tag] for e in direction.iter() if e.tag in _SYMBOLS]


def tempo(direction: Element) -> float | None:
    """In quarter notes a minute."""
    stated = [(sound.get("tempo", ""), Fraction(1)) for sound in direction.iter("sound")]
    for metronome in direction.iter("metronome"):
        beat = TYPE_LENGTHS.get(metronome.findtext("beat-unit", ""), Fraction(1))
        dots = len(metronome.findall("beat-unit-dot"))
        stated.append((metronome.findtext("per-minute", ""), dotted(beat, dots)))
    for text, beat in stated:
        if (rate := re.search(r"\d+(\.\d+)?", text)) and is_tempo(float(rate[0]) * beat):
            return float(rate[0]) * beat
    return None
