"""The index's file: its tables, and what becomes of one that is old, damaged or shared."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from ..formats.keeping import prepare_folder
from ..messages import DoinuError

# Raise it when the tables change, or when a reader or a guess gives other results.
VERSION = 2
_PATIENCE = 20  # seconds, for another process to end its transaction
_TABLES = """
PRAGMA foreign_keys = ON;
CREATE TABLE IF NOT EXISTS files (
    id INTEGER PRIMARY KEY AUTOINCREMENT, collection BLOB NOT NULL, name BLOB NOT NULL,
    stamp TEXT NOT NULL, problem TEXT, UNIQUE (collection, name)
);
CREATE TABLE IF NOT EXISTS tunes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    file INTEGER NOT NULL REFERENCES files ON DELETE CASCADE, number INTEGER NOT NULL,
    revision INTEGER NOT NULL, title TEXT, origin TEXT, tune_type TEXT, words TEXT,
    origin_words TEXT, meter_count INTEGER, meter_unit INTEGER, tonic INTEGER, mode INTEGER,
    note_count INTEGER, problem TEXT
);
CREATE INDEX IF NOT EXISTS tunes_by_file ON tunes (file);
CREATE INDEX IF NOT EXISTS tunes_by_revision ON tunes (revision);
CREATE TABLE IF NOT EXISTS lines (
    tune INTEGER PRIMARY KEY REFERENCES tunes ON DELETE CASCADE,
    pitches BLOB, onsets BLOB, durations BLOB, phrase_ends BLOB, levels BLOB,
    phrases_guessed INTEGER
);
CREATE TABLE IF NOT EXISTS clock (revision INTEGER PRIMARY KEY AUTOINCREMENT);
"""
# The file is not at fault in these.
_CIRCUMSTANCES = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_READONLY,
)


class Damaged(DoinuError):
    """The index made no sense and has been deleted, so the next attempt starts afresh."""

    def __init__(self) -> None:
        super().__init__("index-damaged")


def index_path(folder: Path, version: int | None = None) -> Path:
    return folder / f"index-{version or VERSION}.sqlite"


@contextmanager
def connected(folder: Path) -> Iterator[sqlite3.Connection]:
    prepare_folder(folder)
    for version in range(1, VERSION):
        _delete(index_path(folder, version))
    path = index_path(folder)
    try:
        with closing(sqlite3.connect(path, _PATIENCE, isolation_level=None)) as connection:
            connection.executescript(_TABLES)
            yield connection
    except (sqlite3.DatabaseError, ValueError) as error:
        if _code_of(error) in _CIRCUMSTANCES:
            raise DoinuError("index-unusable", folder=str(folder), reason=str(error)) from error
        _delete(path)
        raise Damaged from error


def check(connection: sqlite3.Connection) -> None:
    """Finds damage in the parts that browsing never reads."""
    (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict)


@contextmanager
def turn_to_index(folder: Path) -> Iterator[bool]:
    """Whether this caller is the one to do the long work. A killed process loses its turn."""
    with closing(sqlite3.connect(folder / "turn", 0, isolation_level=None)) as lock:
        is_mine = True
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.DatabaseError as error:  # without a lock, work is at worst done twice
            is_mine = _code_of(error) != sqlite3.SQLITE_BUSY
        yield is_mine


def _code_of(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _delete(path: Path) -> None:
    with suppress(OSError):
        path.with_name(f"{path.name}-journal").unlink(missing_ok=True)
        path.unlink()
