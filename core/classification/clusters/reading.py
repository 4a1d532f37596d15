"""The user's own tunes as a repertoire. What was read is cached, even if the work is cancelled."""

import os
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from ...formats.folders import (
    Entry,
    NoTunes,
    Skipped,
    check_folder,
    files_under,
    in_order,
    reason_for,
)
from ...formats.reading import count_tunes, read_melody
from ...library.database import VERSION as READERS_VERSION
from ...messages import DoinuError, Message
from ...parallel import in_parallel
from ...progress import Progress, unwatched
from ..labelled import TABLE_IN_FOLDER, labelled_files
from .matrices import FEWEST_NOTES
from .repertoire import DAMAGE, VERSION, Member, Repertoire, Stored, load

FEWEST_TUNES, MOST_TUNES = 4, 3000  # every pair is compared


class _Tune(NamedTuple):
    file: str
    number: int
    stamp: str


def read_repertoire(path: Path, cache: Path | None, progress: Progress = unwatched) -> Repertoire:
    """Of a CSV table, or of a folder, whose subfolders are labels if it has any."""
    folder = path if path.is_dir() else path.parent
    listed, skipped = _listed(path, folder, progress)
    cache_file = cache and cache / f"{sha256(os.fsencode(path.resolve())).hexdigest()}.json.gz"
    stored = _cached(cache_file)
    known = {_Tune(each.file, each.number, each.stamp): each for each in stored.members}
    unread = [tune for tune in listed if tune not in known]
    try:
        results = in_parallel(_member, [(folder, tune) for tune in unread], progress)
        for tune, result in zip(unread, results, strict=True):
            if isinstance(result, Message):
                skipped.append(Skipped(listed[tune][0], result))
            else:
                known[tune] = result
    finally:
        members = [replace(known[t], label=label) for t, (_, label) in listed.items() if t in known]
        is_same = members == stored.members
        trees = stored.trees if is_same else {}
        repertoire = Repertoire(folder, members, trees, in_order(skipped), cache_file)
        if not is_same:
            repertoire.keep()
    if not members:
        raise NoTunes(path, in_order(skipped))
    if len(members) < FEWEST_TUNES:
        raise DoinuError("clusters-too-few", name=path.name, found=len(members), least=FEWEST_TUNES)
    return repertoire


def _listed(
    path: Path, folder: Path, progress: Progress
) -> tuple[dict[_Tune, tuple[Entry, str]], list[Skipped]]:
    """Each tune with its name and label."""
    listed, skipped = {}, []
    for found in _files(path):
        progress(0, 0)
        if isinstance(found, Skipped):
            skipped.append(found)
            continue
        file, label = found
        try:
            count, status = count_tunes(folder / file), (folder / file).stat()
        except (DoinuError, OSError) as error:
            skipped.append(Skipped(Entry(file), reason_for(error)))
            continue
        stamp = f"{READERS_VERSION} {status.st_size} {status.st_mtime_ns}"
        for number in range(1, max(1, count) + 1):
            listed[_Tune(file, number, stamp)] = Entry(file, number if count > 1 else None), label
        if len(listed) > MOST_TUNES:
            raise DoinuError("clusters-too-many", name=path.name, limit=MOST_TUNES)
    return listed, skipped


def _files(path: Path) -> Iterator[tuple[str, str] | Skipped]:
    if not path.is_dir() or (path / TABLE_IN_FOLDER).is_file():
        yield from ((each.name.replace("\\", "/"), each.label) for each in labelled_files(path))
        return
    check_folder(path)
    for name in files_under(path, set()):
        yield name if isinstance(name, Skipped) else (name, name.partition("/")[0] * ("/" in name))


def _cached(file: Path | None) -> Stored:
    try:
        return load(file) if file else Stored(VERSION, [], {})
    except DAMAGE:
        return _cached(None)


def _member(folder: Path, tune: _Tune) -> Member | Message:
    try:
        melody = read_melody(folder / tune.file, tune.number).melody
        if len(melody.notes) < FEWEST_NOTES:
            raise DoinuError("tune-too-short", least=FEWEST_NOTES)
    except Exception as error:  # even a fault of ours must not cost the other tunes
        return reason_for(error)
    member = Member.of(tune.file, tune.number, melody.title, "", melody.pitches)
    return replace(member, stamp=tune.stamp)
