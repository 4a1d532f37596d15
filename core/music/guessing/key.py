"""The tonic and mode of a melody, from its pitches and durations alone."""

from collections import Counter

from ..key import Key, Mode
from ..melody import Melody
from ..pitch import pitch_class_of
from .line import Line
from .modes import MODES, mode_costs
from .tonic import tonic_scores

# How much worse than the best mode a signature's mode may fit before the notes overrule it.
_SIGNATURE_TOLERANCE = 1.4
# What a signature adds to a tonic's log probability. Its major and minor are the usual readings.
_PLAIN_SUPPORT, _MODAL_SUPPORT = 4.0, 3.5


def guess_key(melody: Melody, *, signature: int | None = None, tonic: int | None = None) -> Key:
    """The likeliest key. A signature holds unless the notes contradict it; a tonic always holds."""
    if not melody.notes:
        return Key.of_signature(signature or 0) if tonic is None else Key(tonic)
    line = Line.of(melody)
    signed = {} if signature is None else _keys_that_fit(line, signature)
    if tonic is not None:
        home = pitch_class_of(tonic)
        return Key(tonic, signed[home].mode if home in signed else _best_mode(line, home))

    final = melody.pitches[-1]
    scores = tonic_scores(line)
    for home, key in signed.items():
        is_plain = key.mode in (Mode.MAJOR, Mode.MINOR)
        scores[(home - final) % 12] += _PLAIN_SUPPORT if is_plain else _MODAL_SUPPORT
    home = (final + int(scores.argmax())) % 12
    if home in signed:
        return signed[home]
    simplest = Key.of_pitch_class(home, _best_mode(line, home))
    return simplest if signature is None else _as_spelled(simplest, melody)


def _best_mode(line: Line, home: int) -> Mode:
    costs = mode_costs((line.pitches - home) % 12)
    return min(costs, key=costs.__getitem__)


def _keys_that_fit(line: Line, signature: int) -> dict[int, Key]:
    """The signature's keys that the notes allow, by their tonic's pitch class."""
    keys = {}
    for mode in MODES:
        key = Key.of_signature(signature, mode)
        costs = mode_costs((line.pitches - key.tonic_pitch_class) % 12)
        if costs[mode] <= min(costs.values()) + _SIGNATURE_TOLERANCE:
            keys[key.tonic_pitch_class] = key
    return keys


def _as_spelled(key: Key, melody: Melody) -> Key:
    """The key under the melody's own name for its tonic, where that has a signature."""
    names = Counter(note.pitch.fifths for note in melody.notes if note.pitch)
    for name, _ in names.most_common():
        spelled = Key(name, key.mode)
        if spelled.tonic_pitch_class == key.tonic_pitch_class and abs(spelled.signature) <= 7:
            return spelled
    return key
