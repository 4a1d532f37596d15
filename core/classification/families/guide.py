"""Where in music21's collections to look, before the library has read them.

The guide holds a sketch of each folk tune and chorale, with its file and number, and no notes.
`python -m training.family_guide` rebuilds it.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from ...library.sources import Collection, built_in_collections
from ...music.guessing.network import MODELS
from .sketches import Bits

VERSION = 1  # raise it when the sketches change
GUIDE = MODELS / "family-guide.npz"

Place = tuple[Collection, str, int]  # a tune's collection, file and number


def save_guide(tunes: Sequence[tuple[Path, int]], sketches: Bits, path: Path = GUIDE) -> None:
    files = sorted({file for file, _ in tunes})
    places = {file: place for place, file in enumerate(files)}
    np.savez_compressed(
        path,
        allow_pickle=False,
        version=VERSION,
        names=[f"{file.parent.name}/{file.name}" for file in files],
        sizes=[file.stat().st_size for file in files],
        tunes=np.array([(places[file], number) for file, number in tunes], np.int16),
        sketches=sketches.T,  # which compresses better
    )


def guided_tunes() -> Mapping[Place, Bits]:
    """Without those whose file is missing, or has changed since the guide was made."""
    with np.load(GUIDE) as stored:
        if stored["version"] != VERSION:
            raise ValueError(f"{GUIDE.name} has version {stored['version']}, not {VERSION}")
        names, sizes, tunes = (stored[key].tolist() for key in ("names", "sizes", "tunes"))
        sketches = np.ascontiguousarray(stored["sketches"].T)
    collections = {each.folder.name: each for each in built_in_collections()}
    files = {}
    for place, (name, size) in enumerate(zip(names, sizes, strict=True)):
        folder, _, file = name.partition("/")
        with suppress(KeyError, OSError):
            if (collections[folder].folder / file).stat().st_size == size:
                files[place] = collections[folder], file
    return {
        (*files[place], number): sketch
        for (place, number), sketch in zip(tunes, sketches, strict=True)
        if place in files
    }
