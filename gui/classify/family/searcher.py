"""Searches the library or a labelled collection. numba loads on the first job's thread."""

from collections.abc import Iterator
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple

from ....core.classification.families.copies import with_remark
from ....core.classification.families.method import Covering
from ....core.classification.families.tune import Tune
from ....core.classification.families.verdict import Verdict
from ....core.music.melody import Melody
from ....core.progress import Progress
from ...library.indexer import users_library
from ...user_folders import cache_folder

if TYPE_CHECKING:
    from ....core.classification.families.collection import LabelledTunes
    from ....core.classification.families.library_search import LibrarySearch


class Answer(NamedTuple):
    verdict: Verdict
    query: Tune
    method: Covering | None


class Searcher:
    def __init__(self, labels: Path | None) -> None:
        """Without labels, it searches the library."""
        self.labels = labels
        self.library = users_library()
        self._in_library: LibrarySearch | None = None
        self._labelled: LabelledTunes | None = None
        self._turn = Lock()  # a cancelled job may still be storing what it read

    def answers(
        self, melody: Melody, template: Melody | None, method: Covering | None, progress: Progress
    ) -> Iterator[Answer]:
        query, source = Tune.of(melody), Tune.of(template) if template else None
        verdicts = self._verdicts(query, method, progress)
        while True:
            with self._turn:
                verdict = next(verdicts, None)
            if verdict is None:
                return
            yield Answer(with_remark(verdict, query, source), query, method)

    def _verdicts(
        self, query: Tune, method: Covering | None, progress: Progress
    ) -> Iterator[Verdict]:
        from ....core.classification.families.collection import LabelledTunes
        from ....core.classification.families.library_search import LibrarySearch

        if self.labels:
            cache = cache_folder("families")
            self._labelled = self._labelled or LabelledTunes(self.labels, cache, progress)
            yield self._labelled.verdict(query, method, progress)
        else:
            self._in_library = self._in_library or LibrarySearch(self.library)
            yield from self._in_library.verdicts(query, method, progress)
