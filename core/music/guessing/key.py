"""The tonic and mode of a melody."""

from ..key import Key, Mode
from ..melody import Melody


def guess_key(melody: Melody, *, signature: int | None = None, tonic: int | None = None) -> Key:
    """The key whose scale and triad hold most of the melody, with a bonus for the final."""

    def fit(key: Key) -> float:
        home = key.tonic_pitch_class
        triad = {home, (home + 4 - key.mode.has_minor_third) % 12, (home + 7) % 12}
        scale = key.pitch_classes
        held = sum(2 * (pitch % 12 in scale) + (pitch % 12 in triad) for pitch in melody.pitches)
        return held * (1.1 if melody.pitches and melody.pitches[-1] % 12 == home else 1)

    modes = (Mode.MAJOR, Mode.MINOR)
    if tonic is not None:
        return max((Key(tonic, mode) for mode in modes), key=fit)
    if signature is not None:
        return max((Key.of_signature(signature, mode) for mode in modes), key=fit)
    return max((Key.of_pitch_class(home, mode) for mode in modes for home in range(12)), key=fit)
