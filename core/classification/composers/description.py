"""All that the classifiers are told about a piece."""

from typing import NamedTuple

from ...music.melody import Melody
from ...music.piece import Piece
from .texture import Ints, Texture, texture_of
from .thesis import Floats, thesis_row
from .traits import traits_of


class Description(NamedTuple):
    traits: Ints  # ascending
    counts: Ints
    thesis: Floats
    quarters: float
    chord_share: float
    chromatic_share: float


def describe(music: Piece | Melody) -> Description:
    return description_of(texture_of(music))


def description_of(texture: Texture) -> Description:
    traits, counts = traits_of(texture)
    measures = texture.quarters, texture.chord_share, texture.chromatic_share
    return Description(traits, counts, thesis_row(texture), *measures)
