"""What a musician calls pitches, keys, metres and durations."""

from fractions import Fraction

from PySide6.QtCore import QCoreApplication

from ..core.music.key import Key, Mode
from ..core.music.meter import Meter
from ..core.music.pitch import Pitch, name_of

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
    return names[key.mode].format(tonic=name_of(key.tonic).translate(_SIGNS))


def meter_name(meter: Meter) -> str:
    return QCoreApplication.translate("names", "free metre") if meter.is_free else str(meter)


def duration_name(duration: Fraction) -> str:
    plain = {
        Fraction(1, 8): QCoreApplication.translate("names", "Thirty-second note"),
        Fraction(1, 4): QCoreApplication.translate("names", "Sixteenth note"),
        Fraction(1, 2): QCoreApplication.translate("names", "Eighth note"),
        Fraction(1): QCoreApplication.translate("names", "Quarter note"),
        Fraction(2): QCoreApplication.translate("names", "Half note"),
        Fraction(4): QCoreApplication.translate("names", "Whole note"),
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
