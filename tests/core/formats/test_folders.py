import os
from operator import attrgetter

import mido
import pytest

from doinu.core.formats.folders import Entry, read_folder
from doinu.core.formats.keeping import check_writable, move_aside
from doinu.core.messages import DoinuError
from tests.folders import leaping_song, save, songs_in

PITCHES = attrgetter("melody.pitches")
BOOK = "X:1\nL:1/4\nK:C\nCDEF|\n\nX:2\nT:Words only\nK:C\n\nX:3\nL:1/4\nK:C\nGABc|\n"
DUET = "X:1\nL:1/4\nM:4/4\nK:C\nV:1\nc z c z|\nV:2\nE F G A|\n"


def reasons(contents):
    return {each.entry: each.reason.code for each in contents.skipped}


def test_reads_subfolders_in_any_letter_case_and_ignores_litter(tmp_path):
    for name in ("b.MID", "Deep/er/A.MusicXML", ".hidden.mid", ".git/c.mid", "__MACOSX/d.mid"):
        save(tmp_path / name, "C4 D4 E4")
    for name in ("._b.MID", ".DS_Store", "Thumbs.db"):
        (tmp_path / name).write_bytes(b"\0\5\26\7")
    contents = read_folder(tmp_path, PITCHES)
    assert list(contents.tunes) == [Entry("b.MID"), Entry("Deep/er/A.MusicXML")]
    assert contents.skipped == ()


def test_reads_every_tune_of_a_book_and_names_the_one_that_it_cannot(tmp_path):
    (tmp_path / "book.abc").write_text(BOOK)
    contents = read_folder(tmp_path, PITCHES)
    assert contents.tunes == {
        Entry("book.abc", 1): (60, 62, 64, 65),
        Entry("book.abc", 3): (67, 69, 71, 72),
    }
    assert reasons(contents) == {Entry("book.abc", 2): "no-notes"}


def test_reads_every_tune_of_joined_kern_and_of_a_midi_album(tmp_path):
    (tmp_path / "joined.krn").write_text("**kern\n4c\n*-\n**kern\n4d\n*-\n")
    album = mido.MidiFile(type=2)
    for pitch in (64, 65):
        press = mido.Message("note_on", note=pitch)
        album.add_track().extend([press, press.copy(velocity=0, time=480)])
    album.save(tmp_path / "album.mid")
    assert list(read_folder(tmp_path, PITCHES).tunes.values()) == [(64,), (65,), (60,), (62,)]


def test_takes_the_skyline(tmp_path):
    (tmp_path / "duet.abc").write_text(DUET)
    assert read_folder(tmp_path, PITCHES).tunes == {Entry("duet.abc"): (72, 65, 72, 69)}


def test_workers_read_the_good_files_and_give_a_reason_for_each_bad_one(tmp_path):
    songs_in(tmp_path, 20)
    (tmp_path / "cut.mid").write_bytes((tmp_path / "song-000.mid").read_bytes()[:90])
    (tmp_path / "empty.xml").touch()
    (tmp_path / "list.pdf").write_bytes(b"%PDF-1.4")
    (tmp_path / "lost.mid").symlink_to("nowhere")
    (tmp_path / "loop").symlink_to(tmp_path)
    os.mkfifo(tmp_path / "pipe")
    contents = read_folder(tmp_path, PITCHES)
    assert list(contents.tunes.values()) == [leaping_song(n).pitches for n in range(20)]
    assert {entry.file: code for entry, code in reasons(contents).items()} == {
        "cut.mid": "file-cut-off",
        "empty.xml": "file-empty",
        "list.pdf": "picture-file",
        "lost.mid": "file-missing",
        "pipe": "not-a-file",
    }


def test_a_fault_with_one_tune_costs_only_that_tune(tmp_path):
    contents = read_folder(songs_in(tmp_path, 2), lambda found: 1 / found.index)
    assert contents.tunes == {Entry("song-001.mid"): 1}
    assert reasons(contents) == {Entry("song-000.mid"): "tune-fault"}


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("missing", "folder-missing"),
        ("empty", "folder-empty"),
        ("prose", "folder-without-tunes"),
        ("prose/notes.txt", "not-a-folder"),
    ],
)
def test_a_folder_without_tunes_says_why(tmp_path, name, code):
    for folder in ("empty", "prose"):
        (tmp_path / folder).mkdir()
    (tmp_path / "prose" / "notes.txt").write_text("to buy: strings")
    with pytest.raises(DoinuError, match=code):
        read_folder(tmp_path / name, PITCHES)


def test_every_earlier_file_is_kept(tmp_path):
    for text in ("first", "second"):
        (tmp_path / "a.csv").write_text(text)
        assert move_aside(tmp_path / "a.csv", b"third")
    kept = {path.name: path.read_text() for path in (tmp_path / "replaced").iterdir()}
    assert kept == {"a.csv": "first", "a_2.csv": "second"}


@pytest.mark.parametrize(
    ("name", "code"),
    [(".", "out-is-folder"), ("no/such", "no-folder-to-save-in"), ("x" * 300, "cannot-save")],
    ids=["a folder", "in no folder", "too long"],
)
def test_a_name_that_cannot_be_written_is_refused_beforehand(tmp_path, name, code):
    with pytest.raises(DoinuError, match=code):
        check_writable(tmp_path / name)
