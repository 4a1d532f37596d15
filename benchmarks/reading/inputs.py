"""The tunes that are tried, by collection."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from doinu.core.formats.reading import count_tunes
from doinu.core.messages import DoinuError
from doinu.core.styles.corpora import IRISH_COLLECTIONS, corpus_folder

DATA = Path(__file__).resolve().parents[3] / "shared" / "data"
MTC_ANN = DATA / "mtc-ann"

_FOLK = ("essenFolksong", *IRISH_COLLECTIONS, "miscFolk", "nottingham-dataset")
_NOT_MUSIC = (".txt", ".csv", ".py", ".pyc", ".md")  # credits, licences and lists
FOLDERS = {
    **{name: DATA / name for name in ("formats", "kern", "composers")},
    **{f"mtc-ann-{name}": MTC_ANN / name for name in ("krn", "midi")},
    **{name: corpus_folder() / name for name in _FOLK},
}


class Tune(NamedTuple):
    collection: str
    file: str
    number: int

    @property
    def path(self) -> Path:
        return FOLDERS[self.collection] / self.file


def tunes_of(collection: str) -> Iterator[Tune]:
    folder = FOLDERS[collection]
    for path in sorted(folder.rglob("*")):
        if path.is_file() and path.suffix not in _NOT_MUSIC:
            count = 1
            with suppress(DoinuError):  # the refusal is recorded when it is tried
                count = count_tunes(path)
            for number in range(1, count + 1):
                yield Tune(collection, path.relative_to(folder).as_posix(), number)
