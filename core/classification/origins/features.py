"""What the models hear: pitches and the times between onsets, and nothing else.

Key, metre, phrase marks, note values and the tune's length are left out. They differ between
formats, and tell more of a collection's editor than of its music.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...analysis.viewpoints import Ints
from ..clusters.matrices import Floats, Kind, counts_of, transitions

MOST_NOTES = 600  # a longer melody is judged by its opening
_TICKS = 96  # in a quarter note
_MAJOR = np.array([3, 0, 2, 0, 2.5, 1.5, 0, 3, 0, 2, 0, 1])  # how much each degree says of a key
# In pulses: the beats, bars and strains of duple, triple and compound metres.
_LAGS = np.array([1, 1.5, 2, 3, 4, 5, 6, 8, 9, 12, 16, 18, 24, 32, 36, 48, 64])
_LENGTHS = np.log([0.4, 0.6, 0.85, 1.2, 1.75, 2.5, 3.5, 5])  # the bounds of classes, in pulses
_WIDEST = 13  # semitones
_ENDING = 4  # notes


def features_of(pitches: ArrayLike, onsets: ArrayLike) -> NDArray[np.float32]:
    """Onsets are in quarter notes."""
    line = np.asarray(pitches, np.int64)[:MOST_NOTES]
    gaps = np.diff(np.asarray(onsets, np.float64)[:MOST_NOTES])
    ticks = np.maximum(1, np.round(gaps * _TICKS)).astype(np.int64)
    pulse = int(np.sort(ticks)[len(ticks) // 2])
    line = line - line[-1]
    parts = [*_melodic(line, ticks / pulse), *_rhythmic(line, ticks, pulse)]
    return np.concatenate([np.ravel(part) for part in parts]).astype(np.float32)


def _melodic(line: Ints, lengths: Floats) -> list[Floats]:
    held = np.bincount(line % 12, np.append(np.minimum(lengths, 4), 2), minlength=12)
    home = int(np.argmax([np.roll(_MAJOR, shift) @ held for shift in range(12)]).item())
    degrees, moves = (line - home) % 12, np.diff(line)
    contour = Kind.CONTOUR.cells_of(line)
    return [
        _spread(held),
        _spread(np.sort(held)),
        _spread(np.roll(held, -home)),
        _spread(transitions(degrees[:-1], degrees[1:], 12)),
        _spread(counts_of(line, Kind.INTERVAL)),
        _tally(25 * contour[:-2] + 5 * contour[1:-1] + contour[2:], 125),
        _tally(moves.clip(-_WIDEST, _WIDEST) + _WIDEST, 2 * _WIDEST + 1),
        _tally(line.clip(-12, 19) + 12, 32),
        np.eye(12)[degrees[[0, 1, *range(-_ENDING, 0)]]] / 4,
        np.array([np.ptp(line), line.max(), -line.min(), 3 * line.std()]).clip(0, 30) / 12,
    ]


def _rhythmic(line: Ints, ticks: Ints, pulse: int) -> list[Floats]:
    lengths = _LENGTHS.searchsorted(np.log(ticks / pulse))
    coarse, contour = lengths.clip(2, 6) - 2, Kind.CONTOUR.cells_of(line)
    times = np.append(0, ticks.cumsum())
    # For each lag and each note: is a note struck that much later, and is it the same note?
    later = times + np.round(_LAGS * pulse).astype(np.int64)[:, None]
    found = times.searchsorted(later).clip(max=len(times) - 1)
    inside, struck = later <= times[-1], times[found] == later
    is_long, moves = np.append(ticks > pulse, True), np.append(np.diff(line), 0)
    echoes = (
        (inside, struck),
        (inside & is_long, struck & is_long[found]),
        (struck, line[found] == line),
        (struck, moves[found] == moves),
        (struck, np.sign(moves[found]) == np.sign(moves)),
    )
    return [
        _tally(lengths, 9),
        _spread(transitions(lengths[:-1], lengths[1:], 9)),
        _tally(25 * coarse[:-2] + 5 * coarse[1:-1] + coarse[2:], 125),
        _tally(5 * coarse + contour, 25),
        np.eye(5)[coarse[[0, 1, 2, *range(-_ENDING, 0)]]] / 4,
        *((among & alike).sum(axis=1) / (among.sum(axis=1) + 1) for among, alike in echoes),
    ]


def _tally(values: Ints, size: int) -> Floats:
    return _spread(np.bincount(values, minlength=size))


def _spread(counts: Ints | Floats) -> Floats:
    """The root of each share, so that rare figures count too."""
    return np.asarray(np.sqrt(counts / counts.sum()))
