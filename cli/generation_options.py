"""The options that steer generation."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import replace
from fractions import Fraction

from ..core.generation.settings import GenerationSettings, Method, Vary
from ..core.messages import DoinuError
from ..core.music.key import Key, Mode
from ..core.music.limits import MOST_NOTES
from ..core.music.pitch import Pitch, fifths_of
from ..core.project.project import Project
from ..core.styles.library import SHIPPED_STYLES
from .options import number, positive, with_given
from .thesis_options import add_thesis, thesis_settings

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


def note_numbers(text: str) -> frozenset[int]:
    """Notes counted from 1, such as 1-7,13."""
    numbers: set[int] = set()
    for part in re.sub(r"\s*[-–]\s*", "-", text).replace(",", " ").split():
        first, _, last = part.partition("-")
        if not positive(first) <= positive(last or first) <= MOST_NOTES:
            raise ArgumentTypeError(f"{part!r} is not a range of notes, such as 1-7")
        numbers.update(range(int(first), int(last or first) + 1))
    return frozenset(numbers)


def share(text: str) -> float:
    if number(text) > 1:
        raise ArgumentTypeError(f"{text!r} is not from 0 to 1")
    return number(text)


def singer_range(text: str) -> tuple[int, int]:
    ends = sorted(map(pitch, re.split(r"\s*[-–,:]\s*", text.strip())))
    if len(ends) != 2:
        raise ArgumentTypeError(f"{text!r} is not two notes, such as A2-D4")
    return ends[0], ends[1]


def key(text: str) -> Key:
    if name := re.fullmatch(r"([A-Ga-g])([#♯]?)([b♭]?)[ -]*(\w*)", text.strip()):
        letter, sharp, flat, word = name.groups()
        modes = {"": "MAJOR", "m": "MINOR", "M": "MAJOR"}
        if mode := Mode.__members__.get(modes.get(word, word.upper())):
            named = Key(fifths_of(letter.upper(), len(sharp) - len(flat)), mode)
            is_writable = abs(named.signature) <= 7
            return named if is_writable else Key.of_pitch_class(named.tonic_pitch_class, mode)
    raise ArgumentTypeError(f"{text!r} is not a key, such as 'Bb major' or 'D dorian'")


def add_generation(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("variations")
    group.add_argument("--vary", choices=list(map(str, Vary)))
    group.add_argument("--method", choices=list(map(str, Method)))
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
    group.add_argument(
        "--style",
        metavar="NAME_OR_FILE",
        help=f"{', '.join(SHIPPED_STYLES)} or a style file (default: the one that suits)",
    )
    _add_steering(parser)
    add_thesis(parser)


def _add_steering(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("steering")
    for flag, kind, metavar, default, meaning in (
        ("--distance", share, "X", _DEFAULTS.distance, "0 is close to the template, 1 far from it"),
        ("--adventure", share, "X", _DEFAULTS.adventure, "0 is plain, 1 adventurous"),
        ("--lock", note_numbers, "NOTES", None, "keep these notes, such as 1-7,13"),
        ("--only", note_numbers, "NOTES", None, "change only these, and their other occurrences"),
        ("--range", singer_range, "LOW-HIGH", None, "the singer's range, such as A2-D4"),
        ("--largest-leap", positive, "N", None, "in semitones"),
        ("--key", key, "KEY", None, "such as 'Bb major' or 'D dorian'"),
    ):
        tail = "" if default is None else f" (default: {default})"
        group.add_argument(flag, type=kind, metavar=metavar, help=meaning + tail)


def generation_settings(options: Namespace, project: Project) -> GenerationSettings:
    template, saved = project.template.melody, replace(project.generation, locked=project.locks)
    if options.key not in (None, saved.key):  # pitches picked by hand belong to the old scale
        saved = replace(saved, pitches=None)

    def ids(numbers: frozenset[int]) -> frozenset[int]:
        if max(numbers, default=0) > len(template.notes):
            raise DoinuError("no-such-note", number=max(numbers), count=len(template.notes))
        return frozenset(template.notes[each - 1].id for each in numbers)

    return with_given(
        saved,
        vary=options.vary and Vary(options.vary),
        method=options.method and Method(options.method),
        style=options.style,
        pitches=options.pitches,
        durations=options.durations,
        locked=None if options.lock is None else ids(options.lock),
        selection=None if options.only is None else ids(options.only),
        distance=options.distance,
        adventure=options.adventure,
        singer_range=options.range,
        largest_leap=options.largest_leap,
        key=options.key,
        thesis=thesis_settings(options, saved.thesis),
    )
