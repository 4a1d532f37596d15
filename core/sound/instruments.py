"""The instruments: a General MIDI program for ports, and a recipe for the built-in synthesiser."""

from dataclasses import dataclass
from enum import Enum


class Instrument(Enum):
    """The value is the General MIDI program, counted from 0."""

    PIANO = 0
    MARIMBA = 12
    ORGAN = 19
    ACCORDION = 21
    GUITAR = 24
    CLARINET = 71
    FLUTE = 73


@dataclass(frozen=True)
class Timbre:
    """A sum of sine waves under an envelope. Times are in seconds."""

    partials: tuple[tuple[float, float], ...]  # (multiple of the pitch, amplitude)
    attack: float
    release: float
    decay: float = 0.0  # how fast the lowest partial of middle C dies, in nepers a second
    vibrato: float = 0.0  # as a share of the frequency


def _harmonics(*amplitudes: float, stiffness: float = 0.0) -> tuple[tuple[float, float], ...]:
    """A stiff string's partials lie slightly sharp of the harmonic series."""
    return tuple(
        (number * (1 + stiffness * (number**2 - 1)), amplitude)
        for number, amplitude in enumerate(amplitudes, start=1)
    )


def _paired(*amplitudes: float, detuning: float) -> tuple[tuple[float, float], ...]:
    """Two reeds to a note, which beat against each other."""
    first = _harmonics(*amplitudes)
    return first + tuple((ratio * (1 + detuning), level / 3) for ratio, level in first)


TIMBRES = {
    Instrument.PIANO: Timbre(
        _harmonics(1, 0.55, 0.3, 0.2, 0.13, 0.09, 0.05, 0.02, 0.03, 0.015, stiffness=0.00015),
        attack=0.005,
        release=0.12,
        decay=1.2,
    ),
    Instrument.MARIMBA: Timbre(
        ((1, 1), (3.98, 0.3), (9.9, 0.06)), attack=0.004, release=0.25, decay=4
    ),
    Instrument.ORGAN: Timbre(
        ((1, 1), (2, 0.6), (3, 0.25), (4, 0.3), (6, 0.1), (8, 0.08)), attack=0.025, release=0.08
    ),
    Instrument.ACCORDION: Timbre(
        _paired(1, 0.45, 0.5, 0.28, 0.25, 0.14, 0.12, 0.07, 0.05, detuning=0.006),
        attack=0.03,
        release=0.06,
    ),
    Instrument.GUITAR: Timbre(
        _harmonics(1, 0.65, 0.4, 0.16, 0.04, 0.08, 0.07, 0.04),
        attack=0.004,
        release=0.1,
        decay=2.2,
    ),
    Instrument.CLARINET: Timbre(
        _harmonics(1, 0.04, 0.5, 0.06, 0.25, 0.04, 0.1, 0.02, 0.03), attack=0.03, release=0.06
    ),
    Instrument.FLUTE: Timbre(
        _harmonics(1, 0.3, 0.12, 0.04, 0.015), attack=0.045, release=0.07, vibrato=0.004
    ),
}

WOOD_BLOCK = Timbre(((1, 1), (2.6, 0.4), (4.3, 0.15)), attack=0.002, release=0.03, decay=30)
