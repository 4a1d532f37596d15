"""What is classified for a tune: the score that it came from, or itself."""

import numpy as np

from ....core.classification.composers.texture import texture_of
from ....core.music.extraction import melody_of
from ....core.music.melody import Melody
from ....core.music.piece import Piece
from ...state import Template, Tune


def music_of(tune: Tune) -> Piece | Melody:
    """The whole piece, for as long as its notes are the template's. Words and key don't count."""
    if not (isinstance(tune, Template) and tune.source):
        return tune.melody
    piece = tune.source.piece
    now, read = map(texture_of, (tune.melody, melody_of(piece, tune.source.choices).melody))
    is_unedited = np.array_equal(
        (now.onsets, now.ends, now.pitches), (read.onsets, read.ends, read.pitches)
    )
    return piece if is_unedited else tune.melody
