"""The pieces of a labelled collection, read in worker processes and cached by their content."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...formats.folders import Entry, Skipped, reason_for
from ...formats.reading import bytes_of, count_tunes, is_project, read_melody, read_piece
from ...messages import DoinuError, Message, message
from ...parallel import in_parallel
from ...progress import Progress, unwatched
from ..labelled import labelled_files
from .description import Description, describe
from .storage import DAMAGE, load_arrays, save_arrays
from .texture import Ints
from .thesis import Floats

MOST_PIECES = 3000  # learning takes the cube of their number


class Example(NamedTuple):
    name: str
    label: str
    work: str  # empty for a piece that stands alone
    description: Description


@dataclass(frozen=True)
class Examples:
    pieces: Sequence[Example]
    skipped: Sequence[Skipped] = ()

    @cached_property
    def classes(self) -> tuple[str, ...]:
        return tuple(sorted({piece.label for piece in self.pieces}))

    @cached_property
    def labels(self) -> Ints:
        """Indexes into `classes`."""
        return np.array([self.classes.index(piece.label) for piece in self.pieces])

    @cached_property
    def works(self) -> Ints:
        """A number for each work. Copies of one piece join their works, or each would tell."""
        digests = [sha256(piece.description.traits.tobytes()).hexdigest() for piece in self.pieces]
        # The numbers deal the folds, in which a file's name must have no say.
        names = [piece.work or digest for piece, digest in zip(self.pieces, digests, strict=True)]
        numbers = np.unique(names, return_inverse=True)[1]
        first: dict[str, int] = {}
        for index, digest in enumerate(digests):
            numbers[numbers == numbers[index]] = numbers[first.setdefault(digest, index)]
        return numbers

    @cached_property
    def table(self) -> Floats:
        return np.array([piece.description.thesis for piece in self.pieces])

    @cached_property
    def fingerprint(self) -> str:
        """Changes with anything that a model learns from."""
        digest = sha256(repr(self.classes).encode())
        for array in (self.labels, self.works, *(a for p in self.pieces for a in p.description)):
            digest.update(np.asarray(array).tobytes())
        return digest.hexdigest()


class TooFewClasses(DoinuError):
    def __init__(self, name: str, skipped: Sequence[Skipped]) -> None:
        super().__init__("composers-too-few", name=name, unreadable=len(skipped))
        self.skipped = skipped


def read_examples(labels: Path, cache: Path | None, progress: Progress = unwatched) -> Examples:
    """A file of several tunes gives an example for each, named FILE#2 and so on after the first."""
    files = labelled_files(labels)
    _check_count(len(files))
    found: dict[Path, Sequence[Description | Message]] = {}
    for file in files:
        progress(0, 0)
        with suppress(DoinuError, *DAMAGE):
            if cache:
                found[file.path] = _load(_place_in(cache, file.path))
    unread = [file.path for file in files if file.path not in found]
    read = in_parallel(_described, [(path, cache) for path in unread], progress)
    found |= zip(unread, read, strict=True)
    pieces, skipped = [], []
    for file in files:
        for number, description in enumerate(tunes := found[file.path], 1):
            if isinstance(description, Message):
                entry = Entry(file.name, number if len(tunes) > 1 else None)
                skipped.append(Skipped(entry, description))
                continue
            name = file.name if number == 1 else f"{file.name}#{number}"
            work = "" if file.work == file.name else file.work
            pieces.append(Example(name, file.label, work, description))
    _check_count(len(pieces))
    examples = Examples(pieces, skipped)
    if len(examples.classes) < 2:
        raise TooFewClasses(labels.name, skipped)
    if len(set(examples.works)) < 2:
        raise DoinuError("composers-same-work", name=labels.name)
    return examples


def _check_count(count: int) -> None:
    if count > MOST_PIECES:
        raise DoinuError("composers-too-many", count=count, limit=MOST_PIECES)


def _described(path: Path, cache: Path | None) -> list[Description | Message]:
    """Each of the file's tunes, or why it cannot be read."""
    try:
        _check_count(count := count_tunes(path))
    except Exception as error:  # even a fault of ours must not cost the other files
        return [reason_for(error)]
    tunes = [_tune_described(path, tune + 1) for tune in range(max(1, count))]
    whole = [tune for tune in tunes if isinstance(tune, Description)]
    if cache and len(whole) == len(tunes):
        with suppress(DoinuError, OSError):  # without a cache it is only slower
            fields = enumerate(field for tune in whole for field in tune)
            save_arrays(_place_in(cache, path), {str(place): each for place, each in fields})
    return tunes


def _tune_described(path: Path, tune: int) -> Description | Message:
    try:
        if not is_project(path):
            return describe(read_piece(path, tune))
        melody = read_melody(path, tune).melody
        return describe(melody) if melody.notes else message("no-notes")
    except Exception as error:
        return reason_for(error)


def _place_in(cache: Path, path: Path) -> Path:
    return cache / f"piece-{sha256(bytes_of(path)).hexdigest()}.npz"


def _load(place: Path) -> list[Description]:
    fields = list(load_arrays(place).values())
    size = len(Description._fields)
    return [Description(*fields[start : start + size]) for start in range(0, len(fields), size)]
