"""A style: the models learned from one corpus, stored as arrays in an .npz file."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np

from ...resources import RESOURCES
from ..analysis.viewpoints import DURATION, INTERVAL, Ints, Viewpoint
from ..music.melody import Melody
from .ngram import NGram, count_grams

FORMAT_VERSION = 1
ORDER = 3
DEFAULT_STYLE = RESOURCES / "styles" / "european-song.npz"


class Style:
    def __init__(self, counts: Mapping[str, Ints]) -> None:
        self._counts = counts
        self._ngrams: dict[str, NGram] = {}

    @classmethod
    def learn(cls, melodies: Sequence[Melody]) -> Self:
        return cls({each.name: count_grams(melodies, each, ORDER) for each in (INTERVAL, DURATION)})

    def ngram(self, viewpoint: Viewpoint) -> NGram:
        if viewpoint.name not in self._ngrams:
            self._ngrams[viewpoint.name] = NGram(viewpoint, self._counts[viewpoint.name])
        return self._ngrams[viewpoint.name]

    def save(self, path: Path) -> None:
        np.savez_compressed(path, allow_pickle=False, version=FORMAT_VERSION, **self._counts)


@cache
def default_style() -> Style:
    with np.load(DEFAULT_STYLE) as arrays:
        return Style({name: arrays[name] for name in arrays if name != "version"})
