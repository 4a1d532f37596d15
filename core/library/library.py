"""Keeps the index in step with the files, and gives catalogues of it as it grows.

An update finds the files, lists the headings of those that changed, and then reads the notes of
each tune that lacks them. It stores as it goes, so the next one resumes wherever it stopped.
"""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from operator import attrgetter
from pathlib import Path
from typing import TypeVar

from ..formats.folders import Skipped, check_folder, files_under
from ..messages import DoinuError, Message
from ..parallel import in_parallel
from ..progress import Progress, unwatched
from .catalogue import Catalogue, Listing
from .database import Damaged, check, connected, index_path, turn_to_index
from .facts import Line, facts_of, headings_in
from .index import File, Index
from .sources import Collection, OwnFolders, built_in_collections

T = TypeVar("T")
Result = TypeVar("Result")

STORING_INTERVAL = 1.0  # seconds
_WAITING_STEP = 0.1  # seconds


class Library:
    def __init__(self, index_folder: Path, own_folders: OwnFolders) -> None:
        """Everything in `index_folder` can be made again."""
        self._folder = index_folder
        self.own_folders = own_folders

    def update(self, progress: Progress = unwatched) -> Iterator[Catalogue]:
        """The first catalogue is what was stored, and the last is complete."""
        with suppress(Damaged):
            yield from self._update(progress)
            return
        yield from self._update(progress)

    def lines(self) -> dict[int, Line]:
        """The notes of every tune read so far, by the id of its listing."""
        with connected(self._folder) as connection:
            return Index(connection).lines()

    def stamp(self) -> tuple[int, int] | None:
        """Changes whenever the index does, and never waits. None while there is no index."""
        with suppress(OSError):
            status = index_path(self._folder).stat()
            return status.st_size, status.st_mtime_ns
        return None

    def _update(self, progress: Progress) -> Iterator[Catalogue]:
        with connected(self._folder) as connection:
            collections = (*self.own_folders.collections(), *built_in_collections())
            update = _Update(Index(connection), collections, progress)
            yield update.catalogue()
            check(connection)
            yield from update.list_headings(update.changed_files())
            while update.catalogue().unread:
                with turn_to_index(self._folder) as is_mine:
                    yield from update.read_notes() if is_mine else update.wait()


class _Update:
    def __init__(
        self, index: Index, collections: tuple[Collection, ...], progress: Progress
    ) -> None:
        self._index = index
        self._collections = collections
        self._progress = progress
        self._tunes: dict[int, Listing] = {}
        self._away: dict[Collection, Message] = {}
        self._revision = 0
        self._latest: Catalogue | None = None

    def catalogue(self) -> Catalogue:
        index, revision = self._index, self._index.revision()
        if self._latest and revision == self._revision and self._latest.away == self._away:
            return self._latest
        present = [each for each in self._collections if each not in self._away]
        for collection in present:
            self._tunes.update((t.id, t) for t in index.listings(collection, self._revision))
        self._revision = revision
        for id_ in self._tunes.keys() - index.ids():
            del self._tunes[id_]
        tunes = sorted(self._tunes.values(), key=attrgetter("words"))
        self._latest = Catalogue(
            self._collections,
            tuple(tunes),
            frozenset(filter(None, {tune.meter for tune in tunes})),
            sum(tune.note_count is None for tune in tunes),
            tuple((each, skipped) for each in present for skipped in index.skipped(each)),
            dict(self._away),
        )
        return self._latest

    def changed_files(self) -> list[File]:
        self._index.keep_only(self._collections)
        changed: dict[Collection, list[File]] = {}
        seen: set[str] = set()
        # A folder inside another keeps its own tunes.
        for collection in sorted(self._collections, key=lambda each: -len(each.folder.parts)):
            stored = self._index.stamps(collection)
            try:
                files = self._files_in(collection, seen, had_files=bool(stored))
            except DoinuError as error:
                self._away[collection] = error.message
                self._tunes = {i: t for i, t in self._tunes.items() if t.collection != collection}
                continue
            if gone := stored.keys() - {file.name for file in files}:
                self._index.forget(collection, gone)
            changed[collection] = [file for file in files if stored.get(file.name) != file.stamp]
        return [file for collection in self._collections for file in changed.get(collection, ())]

    def list_headings(self, files: Sequence[File]) -> Iterator[Catalogue]:
        yield self.catalogue()
        # The first need not wait for the workers to start.
        for some in (files[:1], files[1:]):
            calls = [(file.collection.folder / file.name,) for file in some]
            results = in_parallel(headings_in, calls, self._busy, gently=True)
            yield from self._stored(zip(some, results, strict=True), self._index.store_headings)

    def read_notes(self) -> Iterator[Catalogue]:
        listed = self.catalogue().tunes
        places = {collection: place for place, collection in enumerate(self._collections)}
        unread = [tune for tune in listed if tune.note_count is None]
        unread.sort(key=lambda tune: (places[tune.collection], tune.id))

        def report(done: int, _: int) -> None:
            self._progress(len(listed) - len(unread) + done, len(listed))

        calls = [(tune.path, tune.number) for tune in unread]
        results = in_parallel(facts_of, calls, report, gently=True)
        yield from self._stored(zip(unread, results, strict=True), self._index.store_facts)

    def wait(self) -> Iterator[Catalogue]:
        """While another window reads the notes."""
        catalogue = self.catalogue()
        for _ in range(round(STORING_INTERVAL / _WAITING_STEP)):
            self._progress(len(catalogue.tunes) - catalogue.unread, len(catalogue.tunes))
            time.sleep(_WAITING_STEP)
        yield self.catalogue()

    def _stored(
        self,
        results: Iterable[tuple[T, Result]],
        store: Callable[[Sequence[tuple[T, Result]]], None],
    ) -> Iterator[Catalogue]:
        batch: list[tuple[T, Result]] = []
        due = time.monotonic() + STORING_INTERVAL
        try:
            for result in results:
                batch.append(result)
                if time.monotonic() > due:
                    batch, full = [], batch
                    store(full)
                    yield self.catalogue()
                    due = time.monotonic() + STORING_INTERVAL
        finally:
            if batch:
                store(batch)
        yield self.catalogue()

    def _files_in(self, collection: Collection, seen: set[str], *, had_files: bool) -> list[File]:
        folder = collection.folder
        check_folder(folder)
        if had_files and not any(folder.iterdir()):  # as a drive's mount point is, without it
            raise DoinuError("folder-empty", folder=str(folder))
        files = []
        for found in files_under(folder, seen):
            self._busy(0, 0)
            if isinstance(found, Skipped):
                problem = File(collection, found.entry.file, "")
                self._index.store_headings([(problem, found.reason)])
                files.append(problem)
            elif collection.holds(found):
                files.append(File(collection, found, _stamp(collection, found)))
        return files

    def _busy(self, done: int, total: int) -> None:
        self._progress(0, 0)


def _stamp(collection: Collection, name: str) -> str:
    try:
        status = (collection.folder / name).stat()
    except OSError:
        return "missing"
    # Installing music21 again gives its files new times.
    return str(status.st_size if collection.is_built_in else (status.st_size, status.st_mtime_ns))
