import os
import shutil
import subprocess
import sys
from contextlib import closing

import pytest

from doinu.core import parallel
from doinu.core.library import database
from doinu.core.library import library as updating
from doinu.core.library.catalogue import Catalogue, Column, Query
from doinu.core.library.library import Library
from doinu.core.library.sources import OwnFolders
from doinu.core.messages import DoinuError
from doinu.core.music.key import Mode
from doinu.core.music.meter import Meter
from doinu.core.progress import Cancelled
from tests.libraries import KERN, numbered_book, own_tunes, use_small_corpus, write

ILUN, SONG, JIG = "<b>Ilun</b> & argi", "DAS MAEDCHEN AM BRUNNEN", "Paddy O’Brien's Jig"
BUILT_IN = [SONG, JIG, "Sídhe Beag"]
ALL = ["Añorga", ILUN, *BUILT_IN]


@pytest.fixture
def own(tmp_path):
    return own_tunes(tmp_path / "mine")


@pytest.fixture
def library(tmp_path, own, monkeypatch):
    use_small_corpus(tmp_path / "corpus", monkeypatch)
    made = Library(tmp_path / "index", OwnFolders(tmp_path / "folders"))
    made.own_folders.add(own)
    return made


@pytest.fixture
def reads(monkeypatch):
    """The files whose notes are read, once for each tune. All work stays in this process."""
    names, facts_of = [], updating.facts_of
    monkeypatch.setattr(parallel, "WORTH_SPREADING", 10**6)
    monkeypatch.setattr(updating, "facts_of", lambda p, n: names.append(p.name) or facts_of(p, n))
    return names


def updated(library):
    *_, last = library.update()
    return last


def titles(catalogue, *order, descending=False, **query):
    return [tune.title for tune in catalogue.search(Query(**query), *order, descending=descending)]


def test_tunes_are_found_by_each_fact_whatever_the_case_and_accents(library):
    catalogue = updated(library)
    assert titles(catalogue) == ALL
    for text, title in {"ANORGA": ALL[0], "brunnen mädchen": SONG, "o'brien": JIG}.items():
        assert titles(catalogue, text=text) == [title]
    assert titles(catalogue, text="zortz") == titles(catalogue, origin="gipúzkoa") == ["Añorga"]
    assert titles(catalogue, origin="germany") == titles(catalogue, origin="hessen") == [SONG]
    assert titles(catalogue, origin="ireland", meter=Meter(6, 8)) == [JIG]
    assert titles(catalogue, mode=Mode.DORIAN) == [JIG]
    assert titles(catalogue, least_notes=4, most_notes=6) == [ILUN, "Sídhe Beag"]
    assert titles(catalogue, collection=catalogue.collections[0]) == ALL[:2]
    assert titles(catalogue, text="nothing like it") == []


def test_columns_sort_either_way_with_blanks_last(library):
    catalogue = updated(library)
    assert titles(catalogue, Column.NOTES)[:3] == ["Añorga", "Sídhe Beag", ILUN]
    assert titles(catalogue, Column.ORIGIN) == [SONG, "Añorga", JIG, "Sídhe Beag", ILUN]
    assert titles(catalogue, Column.TYPE, descending=True)[:3] == ["Añorga", SONG, JIG]
    assert all(sorted(titles(catalogue, column)) == sorted(ALL) for column in Column)
    numbered = catalogue.tunes[0]._replace(title="1. Kyrie", words="1 kyrie")
    assert titles(Catalogue(tunes=(numbered, *catalogue.tunes))) == [*ALL, "1. Kyrie"]


def test_titles_come_before_notes_and_unreadable_files_have_reasons(library):
    catalogues = list(library.update())
    assert any(set(ALL) <= set(titles(each)) and each.unread == 6 for each in catalogues)
    skipped = [(s.entry.file, s.entry.tune, s.reason.code) for _, s in catalogues[-1].skipped]
    assert skipped == [("scan.pdf", None, "picture-file"), ("book.abc", 3, "no-notes")]


def test_notes_and_phrases_are_stored(library):
    (song,) = updated(library).search(Query("brunnen"))
    line = library.lines()[song.id]
    assert (song.tune_type, str(song.key)) == ("wiegen - lied", "F major")
    assert line.pitches.tolist() == [69, 67, 67, 65, 60, 69, 69, 67, 67, 65]
    assert line.onsets[:5].tolist() == [0, 1, 1.5, 2, 3.5]
    assert line.durations[:5].tolist() == [1, 0.5, 0.5, 1, 0.5]
    assert (line.phrase_ends.tolist(), line.phrases_guessed) == ([4, 10], False)


def test_only_changed_and_new_files_are_read_again(library, own, reads):
    updated(library)
    reads.clear()
    assert titles(next(library.update())) == titles(updated(library)) == ALL
    assert reads == []
    write(own / "deep" / "er" / "anorga.krn", KERN.replace("Añorga", "Aldapeko"))
    write(own / "new.abc", numbered_book(1))
    (own / "ilun.musicxml").unlink()
    assert titles(updated(library)) == ["Aldapeko", *BUILT_IN, "Tune 00"]
    assert sorted(reads) == ["anorga.krn", "new.abc"]
    assert len(library.lines()) == 5


@pytest.mark.parametrize("leaves_mount_point", [False, True])
def test_an_unplugged_drive_keeps_its_entries(library, own, reads, leaves_mount_point):
    updated(library)
    reads.clear()
    away = own.rename(own.with_name("away"))
    if leaves_mount_point:
        own.mkdir()
    catalogue = updated(library)
    assert (titles(catalogue), [each.folder for each in catalogue.away]) == (BUILT_IN, [own])
    away.replace(own)
    assert (titles(updated(library)), reads) == (ALL, [])


def test_a_drive_unplugged_in_mid_index_is_read_when_it_returns(library, own):
    for catalogue in library.update():
        if catalogue.unread == 6 and own.exists():
            away = own.rename(own.with_name("away"))
    assert titles(catalogue) == BUILT_IN
    away.rename(own)
    assert titles(updated(library)) == ALL


def test_folders_that_overlap_list_each_tune_once_and_can_be_removed(library, own):
    write(own / os.fsdecode(b"caf\xe9.abc"), "K:C\nCDEF|")
    library.own_folders.add(own / "deep")
    library.own_folders.add(own / "deep" / "..")
    assert sorted(titles(updated(library))) == sorted([*ALL, "caf?"])
    library.own_folders.remove(own)
    assert titles(updated(library)) == ["Añorga", *BUILT_IN]
    with pytest.raises(DoinuError, match="not-a-folder"):
        library.own_folders.add(own / "scan.pdf")


def test_cancelled_indexing_resumes_where_it_stopped(library, own, reads):
    write(own / "book.abc", numbered_book(10))

    def cancel(done, total):
        if done == 5:
            raise Cancelled

    with pytest.raises(Cancelled):
        list(library.update(cancel))
    assert next(library.update()).unread == 12
    reads.clear()
    assert (updated(library).unread, len(reads)) == (0, 12)


def test_a_second_process_waits_its_turn_and_takes_over_from_one_killed(library, tmp_path, reads):
    with closing(library.update()) as update:
        next(each for each in update if each.unread == 6)
    script = """if True:
        import sqlite3, sys
        turn, index = (sqlite3.connect(path, isolation_level=None) for path in sys.argv[1:])
        turn.execute("BEGIN EXCLUSIVE")
        index.executescript("BEGIN IMMEDIATE; DELETE FROM tunes")
        print(flush=True)
        input()
    """
    paths = tmp_path / "index" / "turn", database.index_path(tmp_path / "index")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script, *paths], **pipes) as other:
        other.stdout.readline()
        waited = []

        def watch(done, total):
            if total and not reads:
                waited.append(done)
                other.kill()
                other.wait()

        *_, catalogue = library.update(watch)
    assert waited[0] == 0
    assert (titles(catalogue), catalogue.unread) == (ALL, 0)


@pytest.mark.parametrize("start", [0, 4096, -4096])
def test_a_damaged_index_is_rebuilt_with_the_users_folders(library, tmp_path, start):
    updated(library)
    path = database.index_path(tmp_path / "index")
    path.write_bytes(path.read_bytes()[:start].ljust(path.stat().st_size, b"\x07"))
    write(tmp_path / "folders" / "stray.path", "\0\0")
    assert titles(updated(library)) == ALL
    assert len(library.lines()) == len(ALL)


def test_a_new_version_indexes_afresh(library, tmp_path, reads, monkeypatch):
    updated(library)
    monkeypatch.setattr(database, "VERSION", database.VERSION + 1)
    assert (titles(updated(library)), len(reads)) == (ALL, 12)
    assert len(list((tmp_path / "index").glob("*.sqlite"))) == 1


def test_an_index_that_cannot_be_written_is_named(library, tmp_path):
    database.index_path(tmp_path / "index").mkdir(parents=True)
    with pytest.raises(DoinuError, match="index-unusable"):
        updated(library)
    shutil.rmtree(tmp_path / "index")
    assert titles(updated(library)) == ALL
