"""The user's labelled tunes, read in worker processes and kept for the next time."""

from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path

from ...formats.folders import Entry, Skipped, reason_for
from ...formats.reading import count_tunes
from ...messages import DoinuError, Message, message
from ...parallel import in_parallel
from ...progress import Progress, unwatched
from ..labelled import Labelled, labelled_files
from .covering_kernel import Doubles
from .method import Covering
from .ranking import Ranker
from .store import Store
from .tune import Tune, titled_tune
from .verdict import BY_CHANCE, LISTED, LISTED_FAMILIES, Known, Match, Verdict

MOST_TUNES = 50_000


class LabelledTunes:
    """A file of several tunes gives each of them, named FILE#2 and so on after the first."""

    def __init__(
        self, labels: Path, cache: Path | None = None, progress: Progress = unwatched
    ) -> None:
        self.members: list[Known] = []
        self.skipped: list[Skipped] = []
        self._store = Store(cache, labels)
        self._latest: tuple[Covering | None, Ranker] | None = None
        self._read(labelled_files(labels), progress)
        if len(self.members) < 2 and self.skipped:
            raise DoinuError("family-unreadable", name=labels.name, reason=self.skipped[0].notice)
        if len(self.members) < 2:
            raise DoinuError("family-too-few", name=labels.name)

    def ranker(self, method: Covering | None, progress: Progress = unwatched) -> Ranker:
        tunes = [member.tune for member in self.members]

        def remember(compare: Callable[[], Doubles]) -> Doubles:
            return self._store.pairs(tunes, compare)

        latest = self._latest
        if latest is None or latest[0] != method:
            labels = [member.family for member in self.members]
            latest = self._latest = method, Ranker(tunes, labels, method, progress, remember)
        return latest[1]

    def verdict(
        self, query: Tune, method: Covering | None = None, progress: Progress = unwatched
    ) -> Verdict:
        order, similarities, families = self.ranker(method, progress).rank(query)
        families = dict(islice(families.items(), LISTED_FAMILIES))
        matches: list[Match] = []
        unseen = set(families)  # each has its nearest tune listed, however far that is
        for index, similarity in zip(order, similarities.tolist(), strict=False):
            if len(matches) < LISTED or self.members[index].family in unseen:
                matches.append(Match(self.members[index], similarity))
                unseen.discard(self.members[index].family)
        is_weak = method is None and similarities.max() < BY_CHANCE
        remark = message("family-weak") if is_weak else None
        return Verdict(matches, len(self.members), families, skipped=self.skipped, remark=remark)

    def _read(self, files: Sequence[Labelled], progress: Progress) -> None:
        _check_count(len(files))
        places: list[tuple[Labelled, int, int]] = []  # each with how many tunes its file has
        for file in files:
            progress(0, 0)
            try:
                count = self._store.count(file.path) or count_tunes(file.path) or 1
            except Exception as error:  # even a fault of ours must not cost the other files
                self.skipped.append(Skipped(Entry(file.name), reason_for(error)))
                continue
            _check_count(len(places) + count)
            places += [(file, number + 1, count) for number in range(count)]
        found = {(f.path, number): self._store.get(f.path, number) for f, number, _ in places}
        unread = [
            (f.path, number, count) for f, number, count in places if not found[f.path, number]
        ]
        problems: dict[tuple[Path, int], Message] = {}
        try:
            results = in_parallel(titled_tune, [place[:2] for place in unread], progress)
            for (path, number, count), result in zip(unread, results, strict=True):
                if isinstance(result, Message):
                    problems[path, number] = result
                else:
                    found[path, number] = result
                    self._store.put(path, number, count, *result)
        finally:  # what was read before a cancel is not read again
            self._store.save()
        for file, number, count in places:
            if titled := found[file.path, number]:
                name = file.name if number == 1 else f"{file.name}#{number}"
                self.members.append(
                    Known(titled[0], file.path, number, titled[1], file.label, name)
                )
            else:
                entry = Entry(file.name, number if count > 1 else None)
                self.skipped.append(Skipped(entry, problems[file.path, number]))


def _check_count(count: int) -> None:
    if count > MOST_TUNES:
        raise DoinuError("family-too-many", limit=MOST_TUNES)
