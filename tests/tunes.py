"""Small melodies written inline, for tests."""

import re
from fractions import Fraction

from doinu.core.music.melody import Melody
from doinu.core.music.note import Note
from doinu.core.music.pitch import Pitch

_TOKEN = re.compile(r"(?:r|([A-G])(#*|b*)(\d))(?::([\d/]+))?(,?)")


def tune(text, **fields):
    """`tune("C4 D4:1/2 r F#4:2,")`: a duration lasts until the next, and a comma ends a phrase."""
    events, duration = [], Fraction(1)
    for token in text.replace("|", " ").split():
        letter, accidental, octave, length, comma = _TOKEN.fullmatch(token).groups()
        duration = Fraction(length) if length else duration
        pitch = None
        if letter:
            alter = accidental.count("#") - accidental.count("b")
            pitch = Pitch.written(letter, alter, int(octave))
        events.append(Note(len(events), duration, pitch, ends_phrase=bool(comma)))
    return Melody(tuple(events), **fields)
