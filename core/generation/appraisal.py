"""How a melody sits in a style, and how far it is from its template."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from ..analysis.interest import Floats
from ..analysis.viewpoints import DURATION, Ints
from ..music.guessing.network import log_softmax
from ..music.matching import equal_notes
from ..music.melody import Melody
from ..music.ticks import in_ticks
from ..styles.library import SHIPPED_STYLES
from ..styles.ngram import TICKS_PER_QUARTER
from ..styles.ngram_chain import Chain
from ..styles.style import Style, load_style
from .natural.pitch_view import PitchView
from .natural.places import Places
from .plan import UNKNOWN
from .settings import GenerationSettings
from .target import retargeted

REACH = 24  # semitones either way; a wider leap costs as much as the least likely of these
MIDDLE = 66  # where the first note is looked for
ROWS_AT_ONCE = 200
ENOUGH_TO_TELL_A_STYLE = 100  # notes
HEAD_START = 0.15  # bits a note, for the first and broadest of the shipped styles


def surprise(melody: Melody, style: Style) -> tuple[float, ...]:
    """For each note, the bits of its pitch and its duration."""
    (pitch,) = _pitch_surprises(melody, [style])
    return tuple((pitch + _duration_surprise(melody, style)).tolist())


def pitch_bits(melodies: Iterable[Melody], style: Style) -> float:
    """The mean surprise of a pitch, given the key, rhythm, phrases and earlier pitches alone."""
    return float(np.concatenate([_pitch_surprises(each, [style])[0] for each in melodies]).mean())


@lru_cache(maxsize=4)
def suited_style(melody: Melody) -> str:
    """The shipped style that finds the melody least surprising."""
    styles = [load_style(name) for name in SHIPPED_STYLES]
    if not melody.notes:
        return SHIPPED_STYLES[0]
    pitches = _pitch_surprises(melody, styles, ENOUGH_TO_TELL_A_STYLE)
    bits = [
        pitch.mean() + _duration_surprise(melody, style).mean()
        for pitch, style in zip(pitches, styles, strict=True)
    ]
    bits[0] -= HEAD_START
    return SHIPPED_STYLES[int(np.argmin(bits))]


def changed_notes(template: Melody, melody: Melody) -> tuple[int, ...]:
    """Notes of another pitch or duration. Moving to another key or octave is no change."""
    same = unchanged_notes(template, melody)
    return tuple(at for at in range(len(melody.notes)) if at not in same)


def unchanged_notes(template: Melody, melody: Melody) -> dict[int, int]:
    """From each such note of the melody to the template's."""
    compass = min(melody.pitches), max(melody.pitches)
    before = retargeted(template, GenerationSettings(key=melody.key, singer_range=compass))
    return equal_notes(melody, before)


def _pitch_surprises(melody: Melody, styles: list[Style], most: int | None = None) -> Floats:
    view, line = PitchView(Places(melody)), np.array([*melody.pitches, UNKNOWN])
    previous = np.append(MIDDLE, line[:-2])
    bits = np.empty((len(styles), min(len(previous), most or len(previous))))
    for start in range(0, bits.shape[1], ROWS_AT_ONCE):
        rows = slice(start, min(start + ROWS_AT_ONCE, bits.shape[1]))
        candidates = previous[rows, None] + np.arange(-REACH, REACH + 1)
        context, choices = view.at(line[None], rows, candidates[None])
        codes = np.concatenate([view.fixed.codes[:, rows], context.codes[:, 0]])
        for each, style in zip(bits, styles, strict=True):
            chances = log_softmax(style.pitch.scores(style.pitch.embed(codes), choices.codes[:, 0]))
            least = chances.min(axis=1, keepdims=True)
            sung = np.where(candidates == line[rows, None], chances, least).max(axis=1)
            each[rows] = -sung / np.log(2)
    return bits


def _duration_surprise(melody: Melody, style: Style) -> Floats:
    ticks = [in_ticks(each, TICKS_PER_QUARTER) for each in melody.durations]
    values, columns = np.unique(ticks, return_inverse=True)
    chain = _duration_chain(style, tuple(values.tolist()))
    state, bits = chain.start, []
    for column in columns.tolist():
        bits.append(chain.bits[state, column])
        state = chain.following[state, column]
    return np.array(bits)


@lru_cache(maxsize=32)
def _duration_chain(style: Style, values: tuple[int, ...]) -> Chain:
    columns: Ints = np.array(values)
    return style.ngrams.model(DURATION, 3, columns)
