"""The pitches and durations that a variation may use, until the user edits them."""

from fractions import Fraction
from itertools import pairwise

from ..music.melody import Melody
from .settings import GenerationSettings
from .target import retargeted


def default_pitches(template: Melody) -> frozenset[int]:
    """The scale within the template's range, and the template's own pitches."""
    return _in_compass(template, min(template.pitches), max(template.pitches))


def pitch_vocabulary(template: Melody, settings: GenerationSettings) -> frozenset[int]:
    """The pitches in force, given the target key, the singer's range and the user's own choice."""
    low, high = settings.singer_range or (0, 127)
    if settings.pitches is not None:
        return frozenset(pitch for pitch in settings.pitches if low <= pitch <= high)
    if not template.notes:
        return frozenset()
    melody = retargeted(template, settings)
    lowest, highest = min(melody.pitches), max(melody.pitches)
    # What the range cuts off one end is made up at the other, where there is room.
    cut_above, cut_below = max(0, highest - high), max(0, low - lowest)
    return _in_compass(melody, max(low, lowest - cut_above), min(high, highest + cut_below))


def palette(template: Melody, settings: GenerationSettings) -> frozenset[int]:
    """The vocabulary, less the notes that the template's scale skips, as a pentatonic one does."""
    vocabulary = pitch_vocabulary(template, settings)
    own = set(retargeted(template, settings).pitches)
    widest_gap = max((high - low for low, high in pairwise(sorted(own))), default=0)
    if settings.pitches is not None or widest_gap > (settings.largest_leap or widest_gap):
        return vocabulary
    classes, compass = {pitch % 12 for pitch in own}, range(min(own), max(own) + 1)
    return frozenset(p for p in vocabulary if p in own or (p not in compass and p % 12 in classes))


def _in_compass(melody: Melody, lowest: int, highest: int) -> frozenset[int]:
    scales = frozenset().union(*(change.value.pitch_classes for change in melody.keys))
    own = set(melody.pitches)
    return frozenset(
        each for each in range(lowest, highest + 1) if each % 12 in scales or each in own
    )


def default_durations(template: Melody) -> frozenset[Fraction]:
    return frozenset(template.durations)
