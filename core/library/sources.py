"""Where the library's tunes lie: music21's collections, and the user's folders."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from ..formats.folders import check_folder
from ..formats.keeping import prepare_folder
from ..formats.reading import READABLE_SUFFIXES
from ..formats.writing import write_atomically
from ..messages import DoinuError
from ..styles.corpora import ESSEN_DUPLICATES, IRISH_COLLECTIONS, corpus_folder

_ESSEN = "essenFolksong"
# By music21's folder, in the order of indexing. Its other folders follow, under their own names.
_NAMES = {
    "oneills1850": "O'Neill's Music of Ireland",
    _ESSEN: "Essen Folksong Collection",
    "airdsAirs": "Aird's Airs",
    "ryansMammoth": "Ryan's Mammoth Collection",
    "miscFolk": "Fife and Northumbrian tunes",
    "nottingham-dataset": "Nottingham Music Database",
    "bach": "J. S. Bach",
    "cpebach": "C. P. E. Bach",
    "johnson_j_r": "J. R. Johnson",
    "leadSheet": "Lead sheets",
    "schumann_clara": "Clara Schumann",
    "schumann_robert": "Robert Schumann",
}
_ORIGINS = IRISH_COLLECTIONS | {"bach": "Europa, Deutschland"}
_NOT_REPERTOIRE = ("_", "demos", "theoryExercises")
_CHORALE = re.compile(r"bwv(?!846)")


@dataclass(frozen=True)
class Collection:
    folder: Path
    name: str
    is_built_in: bool = False

    @property
    def key(self) -> bytes:
        """A built-in one keeps it wherever music21 is installed."""
        return os.fsencode(self.folder.name if self.is_built_in else self.folder)

    @property
    def origin(self) -> str:
        """Of the tunes that state none."""
        return _ORIGINS.get(self.folder.name, "") if self.is_built_in else ""

    @property
    def is_non_commercial(self) -> bool:
        return self.is_built_in and self.folder.name == _ESSEN

    def tune_type(self, file: str) -> str:
        """Of the tunes that state none."""
        return "chorale" if self.key == b"bach" and _CHORALE.match(file) else ""

    def holds(self, file: str) -> bool:
        """music21 keeps licences and analyses among its scores."""
        if self.is_non_commercial and file.startswith(ESSEN_DUPLICATES):
            return False
        return not self.is_built_in or file.endswith(READABLE_SUFFIXES)


def built_in_collections() -> list[Collection]:
    """None, where music21 came without its corpus."""
    with suppress(DoinuError, OSError):
        root = corpus_folder()
        found = sorted(path.name for path in root.iterdir() if path.is_dir())
        return [
            Collection(root / name, _NAMES.get(name, name.title()), is_built_in=True)
            for name in dict.fromkeys([*_NAMES, *found])
            if name in found and not name.startswith(_NOT_REPERTOIRE)
        ]
    return []


class OwnFolders:
    """The user's list, kept apart from the index.

    Each folder is a small file that holds its path, so two windows can't undo each other's
    changes, and no damage takes the whole list.
    """

    def __init__(self, place: Path) -> None:
        self._place = place

    def collections(self) -> list[Collection]:
        folders = set()
        for entry in self._place.glob("*.path"):
            with suppress(OSError):
                folder = Path(os.fsdecode(entry.read_bytes()))
                if entry == self._entry(folder):
                    folders.add(folder)
        return [Collection(folder, folder.name or str(folder)) for folder in sorted(folders)]

    def add(self, folder: Path) -> None:
        check_folder(folder)
        prepare_folder(self._place)
        folder = folder.resolve()
        write_atomically(self._entry(folder), os.fsencode(folder))

    def remove(self, folder: Path) -> None:
        """From the list only."""
        try:
            self._entry(folder).unlink(missing_ok=True)
        except OSError as error:
            raise DoinuError("cannot-save", path=str(self._place), reason=error.strerror) from error

    def _entry(self, folder: Path) -> Path:
        return self._place / f"{sha256(os.fsencode(folder)).hexdigest()[:16]}.path"
