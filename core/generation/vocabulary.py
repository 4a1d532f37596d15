"""The pitches and durations that a variation may use, until the user edits them."""

from fractions import Fraction

from ..music.key import Key
from ..music.melody import Melody


def pitches_in_key(template: Melody, key: Key) -> frozenset[int]:
    """The key's scale within the template's range."""
    compass = range(min(template.pitches), max(template.pitches) + 1)
    scale = key.pitch_classes
    return frozenset(pitch for pitch in compass if pitch % 12 in scale)


def default_pitches(template: Melody) -> frozenset[int]:
    scales = (pitches_in_key(template, change.value) for change in template.keys)
    return frozenset(template.pitches).union(*scales)


def default_durations(template: Melody) -> frozenset[Fraction]:
    return frozenset(template.durations)
