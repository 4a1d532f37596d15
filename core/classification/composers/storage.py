"""Models and cached pieces on disk: named arrays in NumPy's .npz layout, with a version."""

import zlib
from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from ...formats.writing import write_atomically

# A change to what is counted or learned needs a new version, and the shipped model rebuilt.
VERSION = 1
DAMAGE = (BadZipFile, EOFError, KeyError, OSError, TypeError, ValueError, zlib.error)


def save_arrays(path: Path, arrays: Mapping[str, Any]) -> None:
    stored = BytesIO()
    np.savez_compressed(stored, version=VERSION, **arrays)
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, stored.getvalue())


def load_arrays(path: Path) -> dict[str, Any]:
    """Raises one of DAMAGE where the file is missing, damaged or of another version."""
    with path.open("rb") as file, np.load(file, allow_pickle=False) as stored:
        arrays = {name: array[()] for name, array in stored.items()}
    if arrays.pop("version") != VERSION:
        raise ValueError(f"{path} is of another version")
    return arrays
