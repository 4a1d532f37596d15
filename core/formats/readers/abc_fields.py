"""ABC's fields: the lines such as `K:Gm` that are not music."""

import re
from collections.abc import Iterable

from ...music.key import Key, Mode
from ...music.meter import FREE_METER, Meter
from ...music.pitch import fifths_of
from .values import meter_of, mode_named

_NOT_MUSIC = re.compile(r"%|[A-Za-z+]:(?![|:])|[H-Yw]:")
_KEY = re.compile(r"([A-Ga-g])(?![a-z]*=|ass|lto)([#b]?) *([A-Za-z]*)(?![a-z]*=)")
_NAMED_METERS = {"C": Meter(4, 4), "C|": Meter(2, 2), "NONE": FREE_METER}


def is_music(line: str) -> bool:
    return not _NOT_MUSIC.match(line)


def field_value(lines: Iterable[str], letter: str) -> str | None:
    """The first such field, without its comment."""
    for line in lines:
        if line.startswith(f"{letter}:"):
            return re.sub(r"(?<!\\)%.*", "", line[2:]).replace("\\%", "%").strip()
    return None


def meter(text: str) -> Meter | None:
    if signature := re.match(r"\(?([\d+ ]{1,40})\)? */ *(\d{1,3})", text):
        return meter_of([int(n) for n in re.findall(r"\d+", signature[1])], int(signature[2]))
    return _NAMED_METERS.get(text.upper())


def key(text: str) -> tuple[Key | None, str]:
    """The key that a K: field names, and the rest of the field: accidentals and clef."""
    text = text.replace("♯", "#").replace("♭", "b")
    text = re.sub(r"^([A-G][#b]?[A-Za-z]*)(?==[A-Ga-g]\b)", r"\1 ", text)
    if text.startswith(("HP", "Hp")):  # the Highland pipes
        return Key(fifths_of("A"), Mode.MIXOLYDIAN), text[2:]
    named = _KEY.match(text)
    if not named:
        return None, text
    letter, accidental, word = named.groups()
    mode = Mode.MINOR if word.lower() in ("m", "mi") else mode_named(word)
    tonic = fifths_of(letter.upper(), {"#": 1, "b": -1, "": 0}[accidental])
    return Key(tonic, mode or Mode.MAJOR), text[named.end() if mode else named.end(2) :]
