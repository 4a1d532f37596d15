"""The index as it stood at one moment, held in memory so that a search answers at once."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path
from typing import Any, NamedTuple

from ..formats.folders import Skipped
from ..messages import Message
from ..music.key import Key, Mode
from ..music.meter import Meter
from .folding import spellings
from .sources import Collection


class Listing(NamedTuple):
    id: int
    collection: Collection
    file: str  # from the collection's folder down
    number: int  # in its file, from 1
    title: str
    origin: str
    tune_type: str
    # Each is None until it is known.
    meter: Meter | None
    key: Key | None
    note_count: int | None
    words: str  # folded: the title, and then whatever else a search looks through
    origin_words: str

    @property
    def path(self) -> Path:
        return self.collection.folder / self.file


class Column(Enum):
    TITLE = auto()
    ORIGIN = auto()
    TYPE = auto()
    METER = auto()
    KEY = auto()
    NOTES = auto()
    COLLECTION = auto()


# Each gives None for a tune that lacks the fact.
_RANKS: dict[Column, Callable[[Listing], Any]] = {
    Column.TITLE: lambda tune: (tune.words[:1].isdigit(), tune.words),  # numbered ones last
    Column.ORIGIN: lambda tune: tune.origin_words or None,
    Column.TYPE: lambda tune: tune.tune_type or None,
    Column.METER: lambda tune: tune.meter and (tune.meter.unit, tune.meter.count),
    Column.KEY: lambda tune: tune.key and (tune.key.tonic_pitch_class, tune.key.mode.value),
    Column.NOTES: lambda tune: tune.note_count,
    Column.COLLECTION: lambda tune: tune.collection.name.casefold(),
}


@dataclass(frozen=True)
class Query:
    """A tune must meet all of it. Each word may be any part of a word, in any order."""

    text: str = ""
    origin: str = ""
    collection: Collection | None = None
    meter: Meter | None = None
    mode: Mode | None = None
    least_notes: int | None = None
    most_notes: int | None = None


@dataclass(frozen=True, eq=False)
class Catalogue:
    collections: tuple[Collection, ...] = ()
    tunes: tuple[Listing, ...] = ()  # by title
    meters: frozenset[Meter] = frozenset()
    unread: int = 0  # how many of the tunes are known only by their headings
    skipped: tuple[tuple[Collection, Skipped], ...] = ()
    away: Mapping[Collection, Message] = field(default_factory=dict)  # and why

    def search(
        self, query: Query, by: Column = Column.TITLE, *, descending: bool = False
    ) -> list[Listing]:
        """Tunes that lack the fact to sort by come last, either way."""
        rank = _RANKS[by]
        found = self._matches(query)
        known = (tune for tune in found if rank(tune) is not None)
        return sorted(known, key=rank, reverse=descending) + [t for t in found if rank(t) is None]

    def _matches(self, query: Query) -> list[Listing]:
        tunes = list(self.tunes)
        for one, other in spellings(query.text):
            tunes = [t for t in tunes if one in t.words or other in t.words]
        for one, other in spellings(query.origin):
            tunes = [t for t in tunes if one in t.origin_words or other in t.origin_words]
        if query.collection:
            tunes = [t for t in tunes if t.collection == query.collection]
        if query.meter:
            tunes = [t for t in tunes if t.meter == query.meter]
        if query.mode:
            tunes = [t for t in tunes if t.key and t.key.mode is query.mode]
        if query.least_notes:
            tunes = [t for t in tunes if t.note_count and t.note_count >= query.least_notes]
        if query.most_notes:
            tunes = [t for t in tunes if t.note_count and t.note_count <= query.most_notes]
        return tunes
