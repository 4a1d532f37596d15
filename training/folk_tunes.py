"""music21's folk tunes and chorales with their classes, from an index kept in .tools/library."""

from collections import deque
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from sklearn.feature_extraction.text import TfidfVectorizer

from doinu.core.analysis.viewpoints import Ints
from doinu.core.classification.origins.model import FEWEST_NOTES
from doinu.core.formats.readers.abc_tunes import AbcTune, tunes_in
from doinu.core.formats.readers.essen import SONG_NUMBER
from doinu.core.library.catalogue import Listing
from doinu.core.library.facts import Line
from doinu.core.library.library import Library
from doinu.core.library.sources import OwnFolders
from doinu.core.styles.corpora import IRISH_COLLECTIONS, title_family

from .corpus_cache import CACHE
from .folk_labels import oneill_section, origin_class, type_class

INDEX = CACHE.parent / "library"
_FOLK = ("essenFolksong", *IRISH_COLLECTIONS)
_FIGURE = 6  # intervals
_ALIKE = 0.3  # the cosine, over such figures, from which two tunes count as variants


class FolkTune(NamedTuple):
    listing: Listing
    line: Line
    classes: dict[str, str]  # by question; empty where the library does not say

    @property
    def is_chorale(self) -> bool:
        return self.listing.tune_type == "chorale"


def folk_tunes() -> list[FolkTune]:
    library = Library(INDEX, OwnFolders(INDEX / "no-folders"))
    (catalogue,), lines = deque(library.update(), maxlen=1), library.lines()
    return [
        FolkTune(tune, lines[tune.id], {"origin": origin_class(tune.origin), "type": _type(tune)})
        for tune in sorted(catalogue.tunes, key=lambda t: (t.collection.key, t.file, t.number))
        if (tune.collection.folder.name in _FOLK or tune.tune_type == "chorale")
        and (tune.note_count or 0) >= FEWEST_NOTES
    ]


def variant_groups(tunes: list[FolkTune]) -> Ints:
    """Tunes share a group if they share a title or an Essen song number."""
    firsts: dict[str, int] = {}
    links = [
        (index, firsts.setdefault(name, index))
        for index, tune in enumerate(tunes)
        for name in filter(None, (title_family(tune.listing.title), _song(tune.listing)))
    ]
    graph = coo_array((np.ones(len(links)), np.transpose(links)), shape=(len(tunes),) * 2)
    return np.asarray(connected_components(graph, directed=False)[1])


def resembling(tunes: list[FolkTune], chosen: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Which tunes share much of their melody with a chosen one.

    As links between groups, these would chain a third of the tunes into one.
    """
    figures = TfidfVectorizer(analyzer=_figures, binary=True).fit_transform(tunes)
    return np.ravel((figures @ figures[chosen].T).max(axis=1).toarray()) > _ALIKE


def _figures(tune: FolkTune) -> list[bytes]:
    moves = np.diff(tune.line.pitches)
    moves = moves[moves != 0]  # variants repeat notes to fit their words
    return [moves[start : start + _FIGURE].tobytes() for start in range(len(moves) - _FIGURE + 1)]


def _type(tune: Listing) -> str:
    if tune.collection.folder.name == "oneills1850" and not tune.tune_type:
        return oneill_section(int(tune.file[:4]))  # a file is named for its tunes' numbers
    return type_class(tune.tune_type)


def _song(tune: Listing) -> str:
    if not tune.collection.is_non_commercial:
        return ""
    found = SONG_NUMBER.match(_book(tune.path)[tune.number - 1].field("N"))
    return found[1] if found else ""


@cache
def _book(path: Path) -> list[AbcTune]:
    return list(tunes_in(path.read_bytes()))
