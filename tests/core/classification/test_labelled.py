import pytest

from doinu.core.classification.labelled import labelled_files
from doinu.core.messages import DoinuError

CLEAN = 'file,composer,work\nbat/a.mid,Usandizaga,Mendi\n"bi/ñ, b.mid",Garbizu,\n'


def read(tmp_path, data):
    (tmp_path / "table.csv").write_bytes(data)
    return [(each.path, each.label) for each in labelled_files(tmp_path / "table.csv")]


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        "File\tComposer\nbat\\a.mid\tUsandizaga\nbi\\ñ, b.mid\tGarbizu".encode("utf-16"),
        "sep=;\r Label ;FILE;;\r;;;\rUsandizaga ;bat/a.mid;;\rGarbizu;bi/ñ, b.mid".encode("cp1252"),
        (CLEAN + "./bat/a.mid, usandizaga\n").encode(),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, data):
    expected = [(tmp_path / "bat/a.mid", "Usandizaga"), (tmp_path / "bi/ñ, b.mid", "Garbizu")]
    assert read(tmp_path, data) == read(tmp_path, CLEAN.encode()) == expected


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"", "labels-no-header"),
        (b"name,label\na,b", "labels-no-header"),
        (b"file,label\n", "labels-none"),
        (b"file,label\na.mid,\n", "labels-row-incomplete"),
        (b"file,label\na.mid,x\na.mid,y", "labels-disagree"),
        (b"PK\x03\x04", "labels-in-workbook"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(tmp_path, data, code):
    with pytest.raises(DoinuError, match=code):
        read(tmp_path, data)


def test_subfolders_are_the_classes_unless_the_folder_has_a_table(tmp_path):
    for name in ("bat/a.mid", "bat/deep/b.mid", "bi/c.mid", "bi/.DS_Store", "loose.mid"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert [each.label for each in labelled_files(tmp_path)] == ["bat", "bat", "bi"]
    (tmp_path / "labels.csv").write_text(CLEAN, "utf-8")
    assert [each.work for each in labelled_files(tmp_path)] == ["mendi", "bi/ñ, b.mid"]


def test_a_collection_that_has_gone_is_called_missing(tmp_path):
    with pytest.raises(DoinuError, match="labels-missing"):
        labelled_files(tmp_path / "gone")
