import json

import pytest

from tests.scores import collection, duet


@pytest.fixture
def labels(tmp_path):
    folder = collection(tmp_path / "duets", 3)
    rows = [f"{p.parent.name}/{p.name},{p.parent.name}," for p in sorted(folder.glob("*/*"))]
    table = folder / "table.csv"
    table.write_text("\n".join(["file,composer,work", *rows, "gone.mid,Leaper,"]))
    return table


def test_evaluating_gives_figures_and_a_label_for_each_file_that_could_be_read(doinu, labels):
    status, out, err = doinu("evaluate", "composers", labels, "--json")
    found = json.loads(out)
    assert status == 0 and found["accuracy"] == found["balanced_accuracy"] == 1
    assert len(found["predictions"]) == 6 and found["predictions"]["Leaper/0.abc"] == "Leaper"
    assert "gone.mid" in err and found["skipped"][0]["file"] == "gone.mid"
    _, out, _ = doinu("evaluate", "composers", labels, "--classifier", "nb")
    assert out.splitlines()[-1].split() == ["2", "Stepper", ".", "3", "100%"]


def test_options_that_would_be_ignored_are_refused(doinu, labels):
    for options in (("--features", "traits"), ("--pairwise", "dynovo")):
        status, out, err = doinu("evaluate", "composers", labels, "--classifier", "nb", *options)
        assert status and not out and err.count("\n") == 1


def test_classifying_takes_the_whole_piece_unless_a_part_is_asked_for(doinu, labels, tmp_path):
    (new := tmp_path / "new.abc").write_text(duet("Leaper", "new"))
    command = "classify", new, "--only", "composer", "--composers", labels
    found = json.loads(doinu(*command, "--json")[1])["composer"]
    assert (found["composer"], found["judged"], found["unknown"]) == ("Leaper", "piece", None)
    out = doinu(*command, "--part", 1)[1]
    assert "Unlike anything I know" in out and "melody alone" in out and "Leaper" not in out
