import json

import pytest

from tests.families import labelled_folder, song
from tests.folders import save


@pytest.fixture
def labels(tmp_path):
    return labelled_folder(tmp_path / "tunes", size=2) / "labels.csv"


@pytest.mark.parametrize("options", [(), ("--viewpoints", "intref,int+ioi", "--any-order")])
def test_evaluate_gives_the_figures_and_a_label_for_each_file(doinu, labels, options):
    with labels.open("a") as table:
        table.write("\nmissing.mid,Ane")
    status, out, err = doinu("evaluate", "families", labels, "--json", *options)
    result = json.loads(out)
    assert (status, result["accuracy"], result["balanced_accuracy"], result["map"]) == (0, 1, 1, 1)
    assert (result["predictions"]["1-2.musicxml"], len(result["predictions"])) == ("Beñat", 6)
    assert result["method"] == ("covering" if options else "alignment")
    assert "missing.mid" in err


def test_classify_names_the_family_and_the_shared_patterns(doinu, labels, tmp_path):
    query = save(tmp_path / "query.mid", song(1, 2))
    command = "classify", query, "--only", "family", "--families", labels
    family = json.loads(doinu(*command, "--json")[1])["family"]
    nearest = family["tunes"][0]
    assert (family["label"], nearest["file"], nearest["similarity"]) == ("Beñat", "1-2.musicxml", 1)
    assert nearest["patterns"] == [{"viewpoint": "pitch", "notes": [0, 32], "its_notes": [0, 32]}]
    assert "Tune family: Beñat" in doinu(*command, "--family-method", "covering")[1]


@pytest.mark.parametrize(
    ("rows", "options", "words"),
    [
        ("0-1.musicxml,a", (), "only one tune"),
        ("x.mid,a\ny.mid,b", (), "x.mid"),
        ("", ("--viewpoints", "int+colour"), "“colour” is not a viewpoint"),
        ("", ("--method", "alignment", "--any-order"), "belong to covering"),
    ],
)
def test_what_cannot_be_evaluated_is_refused_in_one_line(doinu, labels, rows, options, words):
    labels.write_text(f"file,label\n{rows}")
    status, out, err = doinu("evaluate", "families", labels, *options)
    assert status and not out and words in err and err.count("\n") == 1
