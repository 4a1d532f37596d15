"""Note names for bare MIDI numbers."""

from collections.abc import Sequence
from functools import lru_cache

from .key import Key
from .pitch import Pitch, alter_of, fifths_from


@lru_cache(maxsize=4096)
def spell(midi: int, key: Key, following: int | None = None) -> Pitch:
    """The usual name of a pitch in a key, given the next pitch where there is one."""
    if midi % 12 in key.pitch_classes:
        return Pitch(midi, fifths_from(midi, key.scale.start))
    sharp = fifths_from(midi, key.scale.stop)
    flat = sharp - 12
    # From the lowered second (minor) or third (major) up to the leading note or raised fifth.
    flattest_usual = key.tonic - (5 if key.mode.has_minor_third else 3)
    prefers_flat = flat >= flattest_usual
    if following == midi + 1 and not key.mode.has_minor_third and flat < key.tonic - 2:
        prefers_flat = False
    elif following == midi - 1 and flat == key.tonic - 4:
        prefers_flat = True
    chosen, other = (flat, sharp) if prefers_flat else (sharp, flat)
    is_leading_note = chosen == key.tonic + 5
    return Pitch(midi, other if abs(alter_of(chosen)) > 1 and not is_leading_note else chosen)


def spell_line(pitches: Sequence[int], keys: Sequence[Key]) -> list[Pitch]:
    """Spell successive pitches, each in its own key. Repeated notes share a name."""
    spelled: list[Pitch] = []
    following: int | None = None
    later: int | None = None
    for midi, key in zip(reversed(pitches), reversed(keys), strict=True):
        if midi != later:
            following, later = later, midi
        spelled.append(spell(midi, key, following))
    return spelled[::-1]
