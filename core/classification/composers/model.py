"""The default classifier: a weight for each known trait and each class, and the limits of both."""

from typing import NamedTuple

import numpy as np

from .calibration import softmax
from .description import Description
from .thesis import Floats
from .traits import GROUPS, groups_of
from .vocabulary import Vocabulary

# Why a piece is unlike those learned from: which of `measures_of` it falls short in.
DOUBTS = ("one-line", "short", "short", "plain", "strange")


class Model(NamedTuple):
    vocabulary: Vocabulary
    weights: Floats  # traits by classes
    biases: Floats  # groups of traits by classes
    prior: Floats  # of each class, as a logit
    limits: Floats  # the least of each measure

    def leanings(self, piece: Description) -> Floats:
        """What each group of traits adds to each class's logit."""
        vector = self.vocabulary.vector(piece)
        places = np.flatnonzero(vector)
        by_group = groups_of(self.vocabulary.traits[places]) == np.arange(len(GROUPS))[:, None]
        return np.asarray((by_group * vector[places]) @ self.weights[places] + self.biases)

    def probabilities(self, piece: Description) -> Floats:
        return softmax(self.leanings(piece).sum(axis=0) + self.prior)

    def support(self, piece: Description, label: int) -> Floats:
        """How much each of the piece's traits speaks for a class."""
        places, is_known = self.vocabulary.find(piece)
        advantage = self.weights[places, label] - self.weights[places].mean(axis=1)
        support = np.zeros(len(piece.traits))
        support[is_known] = self.vocabulary.vector(piece)[places] * advantage
        return support

    def doubt(self, piece: Description) -> str | None:
        falls_short = measures_of(piece, self.vocabulary) < self.limits
        return DOUBTS[falls_short.argmax()] if falls_short.any() else None


def measures_of(piece: Description, vocabulary: Vocabulary, own_share: float = 0) -> Floats:
    """Its share of chords, length, variety, chromaticism, and how widespread its traits are.

    `own_share` is that of the piece itself among those that the vocabulary came from.
    """
    places, is_known = vocabulary.find(piece)
    spread = np.maximum(0, vocabulary.spread[places] - own_share) / (1 - own_share)
    familiarity = spread @ piece.counts[is_known] / max(1, piece.counts.sum())
    size = piece.quarters, len(piece.traits)
    return np.array([piece.chord_share, *size, piece.chromatic_share, familiarity])
