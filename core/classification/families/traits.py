"""What the default method knows of each note. None of it depends on the key or on any mark."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...analysis.viewpoints import FIVE_POINT_CONTOUR, INTERVAL, Ints
from .tune import Tune

REACH = 24  # semitones either side of a tune's median pitch
# How many kinds of note each trait tells apart. The shipped weights depend on these.
SIZES = {
    "metric level": 7,
    "interval": 16,
    "next interval": 6,
    "length": 9,
    "change of length": 7,
    "height": 9,
    "place in the tune": 12,
    "place in the phrase": 9,
}
FIRSTS = np.cumsum([0, *SIZES.values()])

# In doublings.
_LENGTH_EDGES = np.array([-1.2, -0.3, 0.3, 0.8, 1.3, 1.8, 2.4])
_CHANGE_EDGES = np.array([-1.2, -0.2, 0.2, 1.2])


class Traits(NamedTuple):
    kinds: NDArray[np.uint8]  # a row a note; each trait numbers its kinds from its place in FIRSTS
    pitches: Ints  # from the median
    tessitura: NDArray[np.float64]  # the root of each pitch's share of the notes


@lru_cache(maxsize=4096)
def traits_of(tune: Tune) -> Traits:
    pitches = np.clip(tune.pitches - _median(tune.pitches), -REACH, REACH)
    gaps = np.maximum(INTERVAL.sequence(tune.onsets), 1)
    lengths = np.log2(gaps / _median(gaps)) if len(gaps) else gaps
    columns = (
        tune.levels,
        [15, *np.clip(INTERVAL.sequence(pitches), -7, 7) + 7],
        [*FIVE_POINT_CONTOUR.sequence(pitches) + 2, 5],
        [*_LENGTH_EDGES.searchsorted(lengths), 8],
        [5, *_CHANGE_EDGES.searchsorted(np.diff(lengths)), 6][: len(tune)],
        np.clip(np.round((pitches - pitches.mean()) / 2), -4, 4) + 4,
        tune.onsets * 12 // (tune.onsets[-1] + 1),
        _places_in_phrases(tune),
    )
    kinds = np.ascontiguousarray(np.column_stack(columns) + FIRSTS[:-1], np.uint8)
    shares = np.bincount(pitches + REACH, minlength=2 * REACH + 1) / len(tune)
    return Traits(kinds, pitches, np.sqrt(shares))


def _median(values: Ints) -> int:
    return int(np.sort(values)[len(values) // 2])


def _places_in_phrases(tune: Tune) -> Ints:
    """The first note, seven stretches of time, and the last note."""
    notes = np.arange(len(tune))
    edges = np.concatenate([[0], tune.heard_ends, [len(tune)]])
    phrases = edges.searchsorted(notes, "right")
    first, last = edges[phrases - 1], edges[phrases] - 1
    onsets = tune.onsets
    within = 1 + (onsets - onsets[first]) * 7 // (onsets[last] - onsets[first] + 1)
    return np.where(notes == last, 8, np.where(notes == first, 0, within))
