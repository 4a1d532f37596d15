"""The two representations of Goienetxea's thesis (2019, section 4.3.3), over all voices."""

import numpy as np
from numpy.typing import NDArray

from ..clusters.matrices import shares_of, transitions
from .texture import Ints, Texture

Floats = NDArray[np.float64]

GLOBAL_FEATURES = (
    *("commonest-pitch", "commonest-class", "second-pitch", "second-class"),
    *("commonest-interval", "second-interval"),
    *("repeated-notes", "semitones", "steps", "thirds", "fifths", "octaves"),
)
_MOTIONS = ((0,), (1,), (1, 2), (3, 4), (7,), (12,))  # semitones, for the last six features
# Where each representation stands in a row of `thesis_row`.
COLUMNS = {"matrix": slice(0, 144), "global": slice(144, 156)}


def thesis_row(texture: Texture) -> Floats:
    return np.append(interval_matrix(texture), global_features(texture))


def interval_matrix(texture: Texture) -> Floats:
    """How often each interval, modulo 12, is followed by each other. The cells sum to 1."""
    before, intervals = texture.previous, _intervals(texture) % 12
    notes = _linked(texture)
    notes = notes[before[before[notes]] >= 0]
    return shares_of(transitions(intervals[before[notes]], intervals[notes], 12))


def global_features(texture: Texture) -> Floats:
    pitches = texture.pitches[texture.is_new[texture.moments]]
    sizes = abs(_intervals(texture)[_linked(texture)])
    pitch, pitch_class, interval = map(_prevalences, (pitches, pitches % 12, sizes))
    motions = (np.isin(sizes, kinds).sum() / max(1, len(sizes)) for kinds in _MOTIONS)
    return np.array([pitch[0], pitch_class[0], pitch[1], pitch_class[1], *interval, *motions])


def _intervals(texture: Texture) -> Ints:
    return texture.pitches - texture.pitches[texture.previous]


def _linked(texture: Texture) -> Ints:
    """The notes that count, and follow another in their voice."""
    return np.flatnonzero(texture.is_new[texture.moments] & (texture.previous >= 0))


def _prevalences(values: Ints) -> tuple[float, float]:
    """The commonest value's share, and how common the second is beside it."""
    second, first = np.sort(np.bincount(values, minlength=2))[-2:]
    return first / max(1, len(values)), second / max(1, first)
