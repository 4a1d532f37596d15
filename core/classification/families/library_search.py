"""The nearest tunes of the library, whether or not it has been indexed.

Sketches pick a shortlist, and only that is compared note by note. A tune that the index lacks is
read from its file, the most promising first.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...formats.reading import read_melody
from ...library.catalogue import Catalogue
from ...library.facts import Line, line_of
from ...library.library import Library
from ...messages import DoinuError, message
from ...progress import Progress, unwatched
from .guide import Place, guided_tunes
from .method import Covering
from .ranking import affordable, comparer_of
from .sketches import BITS, SHORTLIST, Bits, Sketches, sketches_of
from .tune import Tune
from .verdict import BY_CHANCE, LISTED, Known, Match, Verdict

READ_IN_TURN = (12, 64)  # how far down the shortlist unindexed tunes are read, for each answer


@dataclass(frozen=True)
class _Stock:
    places: Sequence[Place]
    sketches: Sketches
    indexed: dict[Place, tuple[str, Line, int]]  # each with its title and tonic
    is_partial: bool
    stamp: object  # of the index


class LibrarySearch:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._stock: _Stock | None = None
        self._known: dict[Place, Known | None] = {}  # None for one that can't be read
        self._sketched: dict[int, Bits] = {}  # by the id of a listing

    def verdicts(
        self, query: Tune, method: Covering | None = None, progress: Progress = unwatched
    ) -> Iterator[Verdict]:
        """Each is better than the one before."""
        stamp, stock = self._library.stamp(), self._stock
        if stock is None or stock.stamp != stamp:
            stock = self._stock = self._take_stock(stamp, progress)
        shortlist = [stock.places[n] for n in stock.sketches.order(query)[:SHORTLIST]]
        for depth in READ_IN_TURN:
            unread = [
                p for p in shortlist[:depth] if p not in stock.indexed and p not in self._known
            ]
            # In the order of their files, since a book is cut into tunes once.
            for done, place in enumerate(sorted(unread, key=lambda place: place[1:])):
                progress(done, len(unread))
                self._known[place] = _read(place)
            is_last = depth == READ_IN_TURN[-1]
            if unread or is_last:
                read = (p for n, p in enumerate(shortlist) if n < depth or p in stock.indexed)
                known = [each for place in read if (each := self._known_at(place, stock))]
                matches = _nearest(query, known, method)
                is_weak = is_last and not method and matches and matches[0].similarity < BY_CHANCE
                remark = message("family-none-near") if is_weak else None
                yield Verdict(
                    matches, len(stock.places), is_partial=stock.is_partial, remark=remark
                )

    def _known_at(self, place: Place, stock: _Stock) -> Known | None:
        if place not in self._known:
            title, line, tonic = stock.indexed[place]
            self._known[place] = _known(place, title, Tune.of_line(line, tonic))
        return self._known[place]

    @cached_property
    def _guided(self) -> Mapping[Place, Bits]:
        return guided_tunes()

    def _take_stock(self, stamp: object, progress: Progress) -> _Stock:
        catalogue, lines = Catalogue(), {}
        with suppress(DoinuError):  # the guide serves without an index
            if stamp:
                catalogue, lines = next(self._library.update()), self._library.lines()
        sketches, indexed = dict(self._guided), {}
        for done, listing in enumerate(catalogue.tunes):
            place = listing.collection, listing.file, listing.number
            line = lines.get(listing.id)
            if line is None or not listing.key or not listing.note_count:
                continue
            indexed[place] = listing.title, line, listing.key.tonic_pitch_class
            if place not in sketches:
                if listing.id not in self._sketched:
                    progress(done // 256 * 256, len(catalogue.tunes))
                    (self._sketched[listing.id],) = sketches_of([Tune.of_line(*indexed[place][1:])])
                sketches[place] = self._sketched[listing.id]
        self._known = {p: known for p, known in self._known.copy().items() if p in self._guided}
        rows = np.array(list(sketches.values()), np.uint8).reshape(-1, BITS // 8)
        is_partial = not catalogue.tunes or catalogue.unread > 0
        return _Stock(list(sketches), Sketches(rows), indexed, is_partial, stamp)


def _read(place: Place) -> Known | None:
    collection, file, number = place
    try:
        melody = read_melody(collection.folder / file, number).melody
    except DoinuError:
        return None
    return _known(place, melody.title, Tune.of_line(line_of(melody), melody.key.tonic_pitch_class))


def _known(place: Place, title: str, tune: Tune) -> Known:
    collection, file, number = place
    return Known(title, collection.folder / file, number, tune, collection=collection)


def _nearest(query: Tune, known: Sequence[Known], method: Covering | None) -> list[Match]:
    # Some books hold a tune twice.
    once: dict[object, Known] = {}
    for each in known:
        once.setdefault((each.title, each.collection, each.tune.pitches.tobytes()), each)
    known = list(once.values())
    known = known[: affordable(query, [each.tune for each in known])]
    if not known:
        return []
    scores = comparer_of([each.tune for each in known], method).scores(query, np.arange(len(known)))
    return [Match(known[n], float(scores[n])) for n in np.argsort(-scores, kind="stable")[:LISTED]]
