"""A style: the models learned from one corpus, stored as named arrays in NumPy's .npz layout."""

import zlib
from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

import numpy as np
from numpy.typing import NDArray

from ..formats.writing import write_atomically
from ..messages import DoinuError
from .accent import MOVES
from .chooser import Chooser, Floats
from .library import SHIPPED_STYLES, shipped_path
from .ngram import NGrams

FORMAT_VERSION = 1
# How many context and candidate codes each network has. Other features need another version.
CODES = {"pitch": (1245, 708), "rhythm": (686, 178)}
MOST_MEGABYTES = 64  # unpacked


@dataclass(frozen=True, eq=False)
class Style:
    name: str
    tunes: int  # how many it was learned from
    pitch: Chooser
    rhythm: Chooser
    ngrams: NGrams
    accent: Floats | None = None  # only a cluster's style has one

    def save(self, path: Path) -> None:
        arrays: dict[str, Any] = {
            f"{kind}.{part}": array.astype(np.float16)
            for kind, chooser in (("pitch", self.pitch), ("rhythm", self.rhythm))
            for part, array in chooser._asdict().items()
        }
        arrays |= {f"ngrams.{name}": array for name, array in self.ngrams.arrays.items()}
        if self.accent is not None:
            arrays["accent"] = self.accent
        stored = BytesIO()
        np.savez_compressed(
            stored, version=FORMAT_VERSION, name=self.name, tunes=self.tunes, **arrays
        )
        write_atomically(path, stored.getvalue())


def load_style(name_or_path: str) -> Style:
    path = shipped_path(name_or_path) if name_or_path in SHIPPED_STYLES else Path(name_or_path)
    try:
        status = path.stat()
        return _read(path, (status.st_mtime_ns, status.st_size))
    except FileNotFoundError:
        shipped = ", ".join(SHIPPED_STYLES)
        raise DoinuError("style-missing", name=name_or_path, shipped=shipped) from None
    except OSError as error:
        raise DoinuError("style-unreadable", name=name_or_path, reason=error.strerror) from None
    except (
        BadZipFile,
        EOFError,
        KeyError,
        MemoryError,
        TypeError,
        ValueError,
        zlib.error,
    ) as error:
        raise DoinuError("style-damaged", name=name_or_path) from error


@lru_cache(maxsize=8)
def _read(path: Path, edition: object) -> Style:
    """`edition` tells the cache when the file has changed."""
    with ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > MOST_MEGABYTES * 2**20:
            raise ValueError("too large")
    with np.load(path, allow_pickle=False) as stored:
        if int(stored["version"]) > FORMAT_VERSION:
            raise DoinuError("style-too-new", name=str(path))
        arrays = dict(stored)
    counts = {n.removeprefix("ngrams."): a for n, a in arrays.items() if n.startswith("ngrams.")}
    pitch, rhythm = (_chooser(arrays, kind) for kind in CODES)
    accent = arrays["accent"].astype(np.float32) if "accent" in arrays else None
    if accent is not None and not (accent.shape == 2 * MOVES.shape and np.isfinite(accent).all()):
        raise ValueError("the accent is damaged")
    return Style(str(arrays["name"]), int(arrays["tunes"]), pitch, rhythm, NGrams(counts), accent)


def _chooser(arrays: dict[str, NDArray[Any]], kind: str) -> Chooser:
    chooser = Chooser(*(arrays[f"{kind}.{part}"].astype(np.float32) for part in Chooser._fields))
    (contexts, choices), width = CODES[kind], len(chooser.hidden_bias)
    shapes = [(contexts, width), (width, width), (width,), (width, choices), (choices,)]
    if [array.shape for array in chooser] != shapes or not np.isfinite(sum(map(np.sum, chooser))):
        raise ValueError(f"the {kind} network is damaged")
    return chooser
