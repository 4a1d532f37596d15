import json
from io import BytesIO, TextIOWrapper


def test_a_range_of_bars_from_text_on_standard_input(doinu, monkeypatch):
    monkeypatch.setattr("sys.stdin", TextIOWrapper(BytesIO(b"M:2/4\nL:1/4\nK:C\nCD|EF|GA|Bc|")))
    status, out, _ = doinu("notes", "-", "--bars", "2-3", "--json")
    assert (status, [note["pitch"] for note in json.loads(out)["notes"]]) == (0, [64, 65, 67, 69])


def test_a_range_that_cannot_apply_is_refused(doinu, tmp_path):
    assert "range of bars" in doinu("notes", "a.abc", "--bars", "5-2")[2]
    assert "needs a file" in doinu("analyse", tmp_path, "--bars", "2")[2]
