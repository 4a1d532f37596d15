"""How well each pitch class serves as a melody's tonic.

One network sees the tune from each of the twelve in turn. They are counted from the last note, so
a transposed tune goes through the very same arithmetic.
"""

import numpy as np

from .line import Ints, Line, floats, one_hot, table
from .network import Floats, log_softmax, shipped_network

TONIC_NETWORK = "tonic"

_FROM_TONIC = (np.arange(12)[:, None] + np.arange(12)) % 12


def above_final(line: Line) -> Ints:
    """Each note's pitch class, counted from the last note's."""
    classes: Ints = (line.pitches - line.pitches[-1]) % 12
    return classes


def tonic_features(line: Line) -> Floats:
    """A row for each tonic, 0 to 11 semitones above the last note."""
    classes = above_final(line)
    notes = one_hot(classes, 12)
    moves = classes[np.flatnonzero(np.diff(line.pitches, prepend=line.pitches[0] - 1))]
    count = len(line)
    order = np.arange(count)
    held = 2.0**line.lengths
    heights = line.pitches - line.pitches.min()
    emphases = floats(
        [
            np.ones(count),
            held,
            held**2,
            (held > 1) & (held > np.roll(held, 1)),
            line.rests > 0,
            held * 0.8 ** np.minimum(order, 60),
            held * 0.8 ** np.minimum(order[::-1], 60),
            held * (2 * order < count),
            held * (2 * heights < heights.max()),
            np.roll(line.intervals, 1) == 5,
            np.abs(line.intervals) > 2,
        ]
    )
    shares = emphases @ notes / np.maximum(emphases.sum(axis=1, keepdims=True), 1)
    landmarks = [
        *moves.take(range(-4, 3), mode="wrap"),
        classes[heights.argmin()],
        classes[heights.argmax()],
    ]
    profiles = np.vstack([2 * np.sqrt(shares), notes.max(axis=0), one_hot(landmarks, 12)])
    successions = np.bincount(12 * moves[:-1] + moves[1:], minlength=144).reshape(12, 12)
    successions = 3 * np.sqrt(successions / len(moves))
    return table(
        12,
        profiles[:, _FROM_TONIC].swapaxes(0, 1),
        successions[_FROM_TONIC[:, :, None], _FROM_TONIC[:, None, :]],
    )


def tonic_scores(line: Line) -> Floats:
    """The log probability of each tonic, 0 to 11 semitones above the last note."""
    return log_softmax(shipped_network(TONIC_NETWORK)(tonic_features(line))[:, 0])


def scale_degrees(line: Line) -> Ints:
    """Each note's semitones above the likeliest tonic."""
    return (above_final(line) - int(tonic_scores(line).argmax())) % 12
