"""What a search finds, in the library or in a labelled collection."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ...formats.folders import Skipped
from ...library.sources import Collection
from ...messages import Message
from .tune import Tune

LISTED, LISTED_FAMILIES = 20, 10
BY_CHANCE = 0.4  # the median similarity of an Essen song to the nearest of 400 unrelated ones


class Known(NamedTuple):
    """A tune that can be found."""

    title: str
    path: Path
    number: int  # in its file, from 1
    tune: Tune
    family: str = ""  # in a labelled collection
    name: str = ""  # as its table has it
    collection: Collection | None = None  # in the library


class Match(NamedTuple):
    known: Known
    similarity: float  # up to 1 for alignment; the summed interest for covering


@dataclass(frozen=True)
class Verdict:
    matches: Sequence[Match]  # the nearest first
    searched: int  # tunes
    families: Mapping[str, float] = field(default_factory=dict)  # shares of the vote, largest first
    is_partial: bool = False  # the library has tunes that are neither indexed nor in the guide
    skipped: Sequence[Skipped] = ()
    # Where the query is nearly one of the tunes, or like none of them.
    remark: Message | None = None
    is_warning: bool = False

    @property
    def family(self) -> str | None:
        return next(iter(self.families), None)
