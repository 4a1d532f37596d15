"""The cache of one labelled collection. Without it, or with a damaged one, work is only slower."""

import io
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import fields
from hashlib import sha256
from pathlib import Path
from zipfile import BadZipFile

import msgspec
import numpy as np

from ...formats.keeping import prepare_folder
from ...formats.writing import write_atomically
from ...library import database
from ...messages import DoinuError
from ...music.guessing.network import MODELS
from .alignment import MODEL
from .covering_kernel import Doubles
from .tune import Tune

# The library's version follows the readers and the guesses. Raise the other when `Tune` changes.
VERSION = f"{database.VERSION}.1"
_ARRAYS = [field.name for field in fields(Tune) if field.name != "tonic"]


class _File(msgspec.Struct, array_like=True):
    count: int
    tunes: dict[int, tuple[str, int, list[list[int]]]]  # by number: title, tonic and arrays


class Store:
    def __init__(self, folder: Path | None, labels: Path) -> None:
        self._stem = folder and folder / f"{_digest(os.path.realpath(labels))}-{VERSION}"
        self._stamps: dict[Path, str] = {}
        self._files: dict[str, _File] = {}  # by stamp
        self._is_changed = False
        with suppress(OSError, ValueError, msgspec.DecodeError):
            self._files = msgspec.json.decode(self._read("json"), type=dict[str, _File])

    def count(self, path: Path) -> int | None:
        file = self._files.get(self._stamp(path))
        return file.count if file else None

    def get(self, path: Path, number: int) -> tuple[str, Tune] | None:
        file = self._files.get(self._stamp(path))
        if file is None or number not in file.tunes:
            return None
        title, tonic, lists = file.tunes[number]
        arrays = {name: np.array(each, np.int64) for name, each in zip(_ARRAYS, lists, strict=True)}
        return title, Tune(**arrays, tonic=tonic)

    def put(self, path: Path, number: int, count: int, title: str, tune: Tune) -> None:
        file = self._files.setdefault(self._stamp(path), _File(count, {}))
        # A title may be a file's name, which may be any bytes.
        file.tunes[number] = title.encode(errors="replace").decode(), tune.tonic, _lists(tune)
        self._is_changed = True

    def save(self) -> None:
        if self._is_changed:
            current = self._files.keys() & self._stamps.values()
            self._write("json", msgspec.json.encode({each: self._files[each] for each in current}))

    def pairs(self, tunes: Sequence[Tune], compare: Callable[[], Doubles]) -> Doubles:
        """What `compare` gave the last time, if the tunes and the weights are the same."""
        key = _digest([(MODELS / f"{MODEL}.npz").read_bytes(), *map(_lists, tunes)])
        with suppress(BadZipFile, EOFError, KeyError, OSError, ValueError):
            return np.asarray(np.load(io.BytesIO(self._read("npz")))[key], np.float64)
        pairs, packed = compare(), io.BytesIO()
        np.savez(packed, allow_pickle=False, **{key: pairs.astype(np.float32)})
        self._write("npz", packed.getvalue())
        return pairs

    def _stamp(self, path: Path) -> str:
        """Taken before the file is read, so that a change meanwhile is noticed the next time."""
        if path not in self._stamps:
            status = None
            with suppress(OSError):  # reading it will say why
                status = path.stat()
            facts = status and (status.st_size, status.st_mtime_ns)
            self._stamps[path] = _digest((path.absolute(), facts))
        return self._stamps[path]

    def _read(self, suffix: str) -> bytes:
        return Path(f"{self._stem}.{suffix}").read_bytes() if self._stem else b""

    def _write(self, suffix: str, contents: bytes) -> None:
        if self._stem:
            with suppress(DoinuError):
                prepare_folder(self._stem.parent)
                write_atomically(Path(f"{self._stem}.{suffix}"), contents)


def _lists(tune: Tune) -> list[list[int]]:
    return [getattr(tune, name).tolist() for name in _ARRAYS]


def _digest(value: object) -> str:
    return sha256(ascii(value).encode()).hexdigest()[:24]
