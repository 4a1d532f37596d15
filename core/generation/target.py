"""Moves a melody to the key, mode and register that the user asked for."""

from collections import Counter

from ..music.edits import in_key, transposed
from ..music.melody import Melody
from .settings import GenerationSettings, Vary


def retargeted(melody: Melody, settings: GenerationSettings) -> Melody:
    if settings.vary is Vary.RHYTHM or not melody.notes:
        return melody
    if settings.key and settings.key != melody.key:
        melody = in_key(melody, settings.key)
    if settings.singer_range:
        low, high = settings.singer_range
        counts = Counter(melody.pitches)

        def misfit(octaves: int) -> tuple[int, int]:
            moved = ((pitch + 12 * octaves, count) for pitch, count in counts.items())
            return sum(n * max(low - pitch, pitch - high, 0) for pitch, n in moved), abs(octaves)

        if misfit(0)[0] and (octaves := min(range(-5, 6), key=misfit)):
            melody = transposed(melody, 12 * octaves)
    return melody
