import errno
import os

import pytest

from doinu.core.formats.reading import read_melody
from doinu.core.formats.writing import WRITABLE_SUFFIXES, write_melody
from doinu.core.messages import DoinuError
from doinu.gui.wording import word
from tests.tunes import tune

TUNE = tune("C4 D4 E4:2")


@pytest.mark.parametrize("suffix", [*(s for s in WRITABLE_SUFFIXES if s != ".wav"), ".MID"])
def test_the_suffix_chooses_the_format(tmp_path, suffix):
    path = tmp_path / f"doinua{suffix}"
    write_melody(TUNE, path)
    assert read_melody(path).melody.pitches == TUNE.pitches
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("melody", "name", "said"),
    [
        (TUNE, "a.docx", ".musicxml"),
        (TUNE, "missing/a.mid", "does not exist"),
        (tune(""), "a.mid", "empty"),
        (tune("C4 B9"), "a.mid", "Note 2 (B9)"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(tmp_path, melody, name, said):
    with pytest.raises(DoinuError) as raised:
        write_melody(melody, tmp_path / name)
    assert said in word(raised.value.message)
    assert not list(tmp_path.iterdir())


def test_a_full_disk_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "a.mid"
    path.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(DoinuError) as raised:
        write_melody(TUNE, path)
    assert "No space left" in word(raised.value.message)
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], b"old")


def test_saving_through_a_link_keeps_the_link_and_the_permissions(tmp_path):
    target, link = tmp_path / "a.mid", tmp_path / "link.mid"
    target.touch(0o600)
    link.symlink_to(target)
    write_melody(TUNE, link)
    assert link.is_symlink()
    assert (target.read_bytes()[:4], target.stat().st_mode & 0o777) == (b"MThd", 0o600)
