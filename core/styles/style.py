"""A style: the models learned from one corpus, stored as arrays in an .npz file."""

from functools import cache

import numpy as np

from ...resources import RESOURCES
from .ngram import NGrams

DEFAULT_STYLE = RESOURCES / "styles" / "european-song.npz"


@cache
def default_ngrams() -> NGrams:
    with np.load(DEFAULT_STYLE) as arrays:
        return NGrams(dict(arrays))
