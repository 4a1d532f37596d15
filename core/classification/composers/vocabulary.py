"""The traits that a model knows, and a piece as a vector over them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .description import Description
from .texture import Flags, Ints
from .thesis import Floats
from .traits import VIEWS, views_of

_MOST_IN_A_VIEW = 500


class Vocabulary(NamedTuple):
    traits: Ints  # ascending
    spread: Floats  # the share of the pieces that have each

    @classmethod
    def of(cls, pieces: Sequence[Description]) -> "Vocabulary":
        """The most widespread traits of each view."""
        traits, holders = np.unique(np.concatenate([p.traits for p in pieces]), return_counts=True)
        views = views_of(traits)
        ranks = np.arange(len(traits)) - np.searchsorted(views, views)
        kept = np.sort(np.lexsort((-holders, views))[ranks < _MOST_IN_A_VIEW])
        return cls(traits[kept], holders[kept] / len(pieces))

    def find(self, piece: Description) -> tuple[Ints, Flags]:
        """Where the piece's known traits stand here, and which of its traits those are."""
        places = np.searchsorted(self.traits, piece.traits)
        is_known = np.r_[self.traits, -1][places] == piece.traits
        return places[is_known], is_known

    def vector(self, piece: Description) -> NDArray[np.float32]:
        """Rare traits weigh more and repeated ones less. Each view has a length of 1."""
        places, is_known = self.find(piece)
        values = np.sqrt(piece.counts[is_known]) * (1 - np.log(self.spread[places]))
        views = views_of(self.traits[places])
        vector = np.zeros(len(self.traits), np.float32)
        vector[places] = values / np.sqrt(np.bincount(views, values**2, len(VIEWS)))[views]
        return vector
