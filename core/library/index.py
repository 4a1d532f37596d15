"""Reading and writing the index. Every write is one transaction, and has a revision number."""

import json
import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from functools import cache
from typing import NamedTuple

import numpy as np

from ..formats.folders import Entry, Skipped
from ..messages import Message
from ..music.key import Key, Mode
from ..music.meter import Meter
from .catalogue import Listing
from .facts import Facts, Heading, Line
from .folding import folded, folded_origin
from .sources import Collection

_ARRAYS = ("<i2", "<f4", "<f4", "<i4", "i1")  # of a Line
# These say nothing of the file's contents, so it is tried again at the next look.
_PASSING = ("file-missing", "file-unreadable")


class File(NamedTuple):
    collection: Collection
    name: str
    stamp: str  # changes when the file does


class Index:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._run = connection.execute
        self._connection = connection

    def stamps(self, collection: Collection) -> dict[str, str]:
        rows = self._run("SELECT name, stamp FROM files WHERE collection = ?", (collection.key,))
        return {os.fsdecode(name): stamp for name, stamp in rows}

    def keep_only(self, collections: Iterable[Collection]) -> None:
        stored = {key for (key,) in self._run("SELECT DISTINCT collection FROM files")}
        for key in stored - {collection.key for collection in collections}:
            with self._writing():
                self._run("DELETE FROM files WHERE collection = ?", (key,))

    def forget(self, collection: Collection, names: Iterable[str]) -> None:
        with self._writing():
            for name in names:
                self._delete(collection, name)

    def store_headings(self, files: Sequence[tuple[File, list[Heading] | Message]]) -> None:
        with self._writing() as revision:
            for file, headings in files:
                place = (file.collection.key, os.fsencode(file.name))
                is_there = "SELECT 1 FROM files WHERE (collection, name, stamp) = (?, ?, ?)"
                if self._run(is_there, (*place, file.stamp)).fetchone():
                    continue  # another window came first
                self._delete(file.collection, file.name)
                add = "INSERT INTO files VALUES (NULL, ?, ?, ?, ?)"
                if isinstance(headings, Message):
                    stamp = "" if headings.code in _PASSING else file.stamp
                    self._run(add, (*place, stamp, _as_json(headings)))
                    continue
                id_ = self._run(add, (*place, file.stamp, None)).lastrowid
                self._connection.executemany(
                    f"INSERT INTO tunes VALUES (NULL{', ?' * 12}, NULL, NULL)",
                    ((id_, n, revision, *_row(file, each)) for n, each in enumerate(headings, 1)),
                )

    def store_facts(self, tunes: Sequence[tuple[Listing, Facts | Message]]) -> None:
        with self._writing() as revision:
            for tune, facts in tunes:
                if isinstance(facts, Message):
                    self._refuse(tune, facts, revision)
                    continue
                words = f"{tune.words} {folded(facts.credit)}"
                count = len(facts.line.pitches)
                self._run(
                    "UPDATE tunes SET (revision, words, meter_count, meter_unit, tonic, mode,"
                    " note_count) = (?, ?, ?, ?, ?, ?, ?) WHERE id = ?",
                    (revision, words, *_signatures(facts.meter, facts.key), count, tune.id),
                )
                typed = zip(facts.line[:-1], _ARRAYS, strict=True)
                arrays = (np.asarray(array, kind).tobytes() for array, kind in typed)
                self._run(
                    f"INSERT OR REPLACE INTO lines SELECT id{', ?' * 6} FROM tunes WHERE id = ?",
                    (*arrays, facts.line.phrases_guessed, tune.id),
                )

    def revision(self) -> int:
        return int(self._run("SELECT coalesce(max(revision), 0) FROM clock").fetchone()[0])

    def listings(self, collection: Collection, after: int = 0) -> Iterator[Listing]:
        """Those written after that revision."""
        rows = self._run(
            "SELECT tunes.id, name, number, title, origin, tune_type, meter_count, meter_unit,"
            " tonic, mode, note_count, words, origin_words"
            " FROM files JOIN tunes ON file = files.id"
            " WHERE collection = ? AND revision > ? AND tunes.problem IS NULL",
            (collection.key, after),
        )
        for row in rows:
            facts = _meter(row[6], row[7]), _key(row[8], row[9])
            yield Listing._make((row[0], collection, _name(row[1]), *row[2:6], *facts, *row[10:]))

    def ids(self) -> set[int]:
        return {id_ for (id_,) in self._run("SELECT id FROM tunes WHERE problem IS NULL")}

    def skipped(self, collection: Collection) -> list[Skipped]:
        rows = self._run(
            "SELECT name, NULL, problem FROM files WHERE collection = :key AND problem NOT NULL"
            " UNION ALL SELECT name,"
            " iif((SELECT count(*) FROM tunes WHERE file = files.id) > 1, number, NULL),"
            " tunes.problem FROM files JOIN tunes ON file = files.id"
            " WHERE collection = :key AND tunes.problem NOT NULL ORDER BY 1, 2",
            {"key": collection.key},
        )
        return [Skipped(Entry(_name(name), number), _from_json(why)) for name, number, why in rows]

    def lines(self) -> dict[int, Line]:
        return {
            row[0]: Line._make([*map(np.frombuffer, row[1:-1], _ARRAYS), bool(row[-1])])
            for row in self._run("SELECT * FROM lines")
        }

    @contextmanager
    def _writing(self) -> Iterator[int | None]:
        with self._connection:
            self._run("BEGIN IMMEDIATE")
            self._run("DELETE FROM clock")
            yield self._run("INSERT INTO clock DEFAULT VALUES").lastrowid

    def _delete(self, collection: Collection, name: str) -> None:
        place = (collection.key, os.fsencode(name))
        self._run("DELETE FROM files WHERE (collection, name) = (?, ?)", place)

    def _refuse(self, tune: Listing, reason: Message, revision: int | None) -> None:
        values = (revision, _as_json(reason), tune.id)
        self._run("UPDATE tunes SET (revision, problem) = (?, ?) WHERE id = ?", values)
        if reason.code in _PASSING:
            its_file = "SELECT file FROM tunes WHERE id = ?"
            self._run(f"UPDATE files SET stamp = '' WHERE id = ({its_file})", (tune.id,))


def _row(file: File, heading: Heading) -> tuple[object, ...]:
    origin = heading.origin or file.collection.origin
    tune_type = heading.tune_type or file.collection.tune_type(file.name)
    origin_words = folded_origin(origin)
    stem = file.name.rpartition(".")[0] or file.name
    # Two spaces end the title, so that it sorts before any that merely begins like it.
    words = f"{folded(heading.title)}  {folded(f'{tune_type} {stem}')} {origin_words}"
    signatures = _signatures(heading.meter, heading.key)
    return heading.title, origin, tune_type, words, origin_words, *signatures


def _signatures(meter: Meter | None, key: Key | None) -> tuple[int | None, ...]:
    return (
        *((meter.count, meter.unit) if meter else (None, None)),
        *((key.tonic, key.mode.value) if key else (None, None)),
    )


@cache
def _meter(count: int | None, unit: int) -> Meter | None:
    return None if count is None else Meter(count, unit)


@cache
def _key(tonic: int | None, mode: int) -> Key | None:
    return None if tonic is None else Key(tonic, Mode(mode))


_name = cache(os.fsdecode)


def _as_json(reason: Message) -> str:
    return json.dumps(asdict(reason), default=str)


def _from_json(text: str) -> Message:
    def revived(fields: dict[str, object]) -> object:
        code, values = fields.get("code"), fields.get("values")
        is_message = isinstance(code, str) and isinstance(values, dict)
        return Message(code, values) if is_message else fields  # type: ignore[arg-type]

    reason: Message = json.loads(text, object_hook=revived)
    return reason
