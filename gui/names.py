"""What a musician calls pitches, keys, metres, durations, voices and tunes."""

from fractions import Fraction

from PySide6.QtCore import QCoreApplication

from ..core.music.key import Key, Mode
from ..core.music.meter import Meter
from ..core.music.pitch import Pitch, name_of
from .state import State, Take, Tune

MODES = (
    Mode.MAJOR,
    Mode.MINOR,
    Mode.DORIAN,
    Mode.MIXOLYDIAN,
    Mode.PHRYGIAN,
    Mode.LYDIAN,
    Mode.LOCRIAN,
)
_SIGNS = str.maketrans("#b", "♯♭")


def pitch_name(pitch: Pitch) -> str:
    return str(pitch).translate(_SIGNS)


def key_name(key: Key) -> str:
    names = {
        Mode.MAJOR: QCoreApplication.translate("names", "{tonic} major"),
        Mode.MINOR: QCoreApplication.translate("names", "{tonic} minor"),
        Mode.DORIAN: QCoreApplication.translate("names", "{tonic} Dorian"),
        Mode.PHRYGIAN: QCoreApplication.translate("names", "{tonic} Phrygian"),
        Mode.LYDIAN: QCoreApplication.translate("names", "{tonic} Lydian"),
        Mode.MIXOLYDIAN: QCoreApplication.translate("names", "{tonic} Mixolydian"),
        Mode.LOCRIAN: QCoreApplication.translate("names", "{tonic} Locrian"),
    }
    return names[key.mode].format(tonic=tonic_name(key))


def tonic_name(key: Key) -> str:
    return name_of(key.tonic).translate(_SIGNS)


def mode_name(mode: Mode) -> str:
    key = Key(mode=mode)
    return key_name(key).replace(tonic_name(key), "", 1).strip()


def voice_names() -> dict[tuple[int, int], str]:
    """By the lowest and highest MIDI number that is comfortable."""
    return {
        (60, 81): QCoreApplication.translate("names", "Soprano"),
        (57, 77): QCoreApplication.translate("names", "Mezzo-soprano"),
        (53, 74): QCoreApplication.translate("names", "Alto"),
        (48, 69): QCoreApplication.translate("names", "Tenor"),
        (45, 65): QCoreApplication.translate("names", "Baritone"),
        (40, 62): QCoreApplication.translate("names", "Bass"),
        (60, 74): QCoreApplication.translate("names", "Children"),
    }


def leap_names() -> dict[int, str]:
    """By their size in semitones."""
    return {
        2: QCoreApplication.translate("names", "Steps only"),
        3: QCoreApplication.translate("names", "Minor third"),
        4: QCoreApplication.translate("names", "Major third"),
        5: QCoreApplication.translate("names", "Fourth"),
        7: QCoreApplication.translate("names", "Fifth"),
        8: QCoreApplication.translate("names", "Minor sixth"),
        9: QCoreApplication.translate("names", "Major sixth"),
        10: QCoreApplication.translate("names", "Minor seventh"),
        12: QCoreApplication.translate("names", "Octave"),
    }


def tune_name(state: State, tune: Tune) -> str:
    if not isinstance(tune, Take):
        return QCoreApplication.translate("names", "the template")
    numbered = QCoreApplication.translate("names", "Variation {number}")
    return state.names.get(tune) or numbered.format(number=tune.number)


def tune_title(state: State, tune: Tune) -> str:
    """What heads its score, away from the list."""
    if not isinstance(tune, Take):
        return tune.title
    numbered = QCoreApplication.translate("names", "{title} (variation {number})")
    return state.names.get(tune) or numbered.format(title=tune.template.title, number=tune.number)


def meter_name(meter: Meter) -> str:
    return QCoreApplication.translate("names", "free metre") if meter.is_free else str(meter)


def duration_name(duration: Fraction) -> str:
    plain = {
        Fraction(1, 16): QCoreApplication.translate("names", "Sixty-fourth note"),
        Fraction(1, 8): QCoreApplication.translate("names", "Thirty-second note"),
        Fraction(1, 4): QCoreApplication.translate("names", "Sixteenth note"),
        Fraction(1, 2): QCoreApplication.translate("names", "Eighth note"),
        Fraction(1): QCoreApplication.translate("names", "Quarter note"),
        Fraction(2): QCoreApplication.translate("names", "Half note"),
        Fraction(4): QCoreApplication.translate("names", "Whole note"),
        Fraction(8): QCoreApplication.translate("names", "Breve"),
    }
    forms = {
        Fraction(1): "{note}",
        Fraction(3, 2): QCoreApplication.translate("names", "{note}, dotted"),
        Fraction(7, 4): QCoreApplication.translate("names", "{note}, double-dotted"),
        Fraction(2, 3): QCoreApplication.translate("names", "{note}, in a triplet"),
    }
    for stretch, form in forms.items():
        if duration / stretch in plain:
            return form.format(note=plain[duration / stretch])
    return QCoreApplication.translate("names", "{length} quarter notes").format(length=duration)
