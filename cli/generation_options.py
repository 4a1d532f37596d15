"""The options that steer generation."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from fractions import Fraction

from ..core.generation.settings import GenerationSettings, Method, Vary
from ..core.music.pitch import Pitch

_DEFAULTS = GenerationSettings()


def pitch(text: str) -> int:
    """A MIDI number, or a name such as F#4."""
    midi = int(text) if text.isdecimal() else -1
    if name := re.fullmatch(r"([A-Ga-g])([#♯]*)([b♭]*)(\d)", text):
        letter, sharps, flats, octave = name.groups()
        midi = Pitch.written(letter.upper(), len(sharps) - len(flats), int(octave)).midi
    if not 0 <= midi <= 127:
        raise ArgumentTypeError(f"{text!r} is neither a MIDI number nor a note such as F#4")
    return midi


def pitches(text: str) -> frozenset[int]:
    return frozenset(map(pitch, text.replace(",", " ").split()))


def duration(text: str) -> Fraction:
    # A decimal must be exact in 128th notes, or 0.33 would pass for a triplet.
    is_fraction = re.fullmatch(r"\d+/[1-9]\d?", text)
    is_decimal = re.fullmatch(r"\d*\.?\d+", text) and (32 * Fraction(text)).denominator == 1
    if (is_fraction or is_decimal) and Fraction(text) > 0:
        return Fraction(text)
    raise ArgumentTypeError(f"{text!r} is not a note's length in quarter notes, such as 1.5 or 1/3")


def durations(text: str) -> frozenset[Fraction]:
    return frozenset(map(duration, text.replace(",", " ").split()))


def add_generation(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("variations")
    group.add_argument("--vary", choices=list(map(str, Vary)), default=_DEFAULTS.vary)
    group.add_argument("--method", choices=list(map(str, Method)), default=_DEFAULTS.method)
    group.add_argument(
        "--pitches",
        type=pitches,
        metavar="LIST",
        help="the pitch vocabulary, such as D4,F#4,A4 (default: the key within the tune's range)",
    )
    group.add_argument(
        "--durations",
        type=durations,
        metavar="LIST",
        help="the duration vocabulary in quarter notes, such as 1/2,1,2 (default: the tune's)",
    )


def generation_settings(options: Namespace) -> GenerationSettings:
    return GenerationSettings(
        vary=Vary(options.vary),
        method=Method(options.method),
        pitches=options.pitches,
        durations=options.durations,
    )
