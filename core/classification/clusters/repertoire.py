"""The tunes that are clustered: where each lies, its matrices, and the trees grown so far.

The shipped clusters and the cache of a user's collection are both this, as compressed JSON.
"""

import gzip
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Self

import msgspec
from numpy.typing import ArrayLike

from ....resources import RESOURCES
from ...formats.folders import Skipped
from ...formats.keeping import prepare_folder
from ...formats.writing import write_atomically
from ...messages import DoinuError
from ...progress import Progress, unwatched
from ...styles.corpora import corpus_folder
from .matrices import Floats, Kind, counts_of, shares_of
from .tree import Tree, grow

VERSION = 1
SHIPPED = RESOURCES / "models" / "clusters.json.gz"
DAMAGE = (EOFError, OSError, ValueError, msgspec.DecodeError, zlib.error)


class Member(msgspec.Struct, frozen=True):
    file: str  # from the repertoire's folder down
    number: int  # in its file, from 1
    title: str
    label: str  # may be empty; of a shipped tune, the code of its origin
    counts: dict[Kind, list[list[int]]]
    stamp: str = ""  # changes with the file

    @classmethod
    def of(cls, file: str, number: int, title: str, label: str, pitches: ArrayLike) -> Self:
        counts = {kind: counts_of(pitches, kind).tolist() for kind in Kind}
        return cls(file, number, title, label, counts)


class Stored(msgspec.Struct):
    version: int
    members: list[Member]
    trees: dict[str, Tree]


@dataclass(frozen=True, eq=False)
class Repertoire:
    own_folder: Path | None  # None for music21's tunes
    members: list[Member]
    trees: dict[str, Tree] = field(default_factory=dict)
    skipped: Sequence[Skipped] = ()
    cache_file: Path | None = None

    @property
    def folder(self) -> Path:
        return self.own_folder or corpus_folder()

    @cached_property
    def matrices(self) -> dict[Kind, Floats]:
        return {kind: shares_of([each.counts[kind] for each in self.members]) for kind in Kind}

    def tree(self, kind: Kind, distance: str, progress: Progress = unwatched) -> Tree:
        key = f"{kind} {distance}"
        if key not in self.trees:
            self.trees[key] = grow(self.matrices[kind], distance, progress)
            self.keep()
        return self.trees[key]

    def save(self, path: Path) -> None:
        prepare_folder(path.parent)
        text = msgspec.json.encode(Stored(VERSION, self.members, self.trees))
        write_atomically(path, gzip.compress(text, 6, mtime=0))

    def keep(self) -> None:
        # Without a cache it is only slower. JSON can't hold a file's name that is not Unicode.
        with suppress(DoinuError, UnicodeEncodeError):
            if self.cache_file:
                self.save(self.cache_file)


def load(path: Path) -> Stored:
    """Raises one of DAMAGE where the file is missing, damaged or of another version."""
    stored = msgspec.json.decode(gzip.decompress(path.read_bytes()), type=Stored)
    if stored.version != VERSION:
        raise ValueError(f"{path} has version {stored.version}, not {VERSION}")
    return stored


@cache
def shipped_repertoire() -> Repertoire:
    """`python -m training.clusters` rebuilds it."""
    stored = load(SHIPPED)
    return Repertoire(None, stored.members, stored.trees)
