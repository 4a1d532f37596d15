import json
import os
import shutil
import subprocess
import sys

import pytest

from doinu.resources import RESOURCES

EXAMPLE = RESOURCES / "examples" / "zortziko-txikia.musicxml"
UPBEAT = "X:1\nT:Proba\nM:3/4\nL:1/4\nK:G\nD|G2 B|A3|]\nw: a-gur jau-na\n"


@pytest.fixture
def upbeat(tmp_path):
    path = tmp_path / "upbeat.abc"
    path.write_text(UPBEAT)
    return path


def test_notes_lists_the_melody_as_sung(doinu, upbeat):
    status, out, _ = doinu("notes", upbeat, "--json")
    listing = json.loads(out)
    assert (status, listing["title"], listing["key"], listing["meter"]) == (
        0,
        "Proba",
        "G major",
        "3/4",
    )
    assert listing["notes"][:2] == [
        {"pitch": 62, "onset": 2.0, "duration": 1.0, "lyric": "a"},
        {"pitch": 67, "onset": 3.0, "duration": 2.0, "lyric": "gur"},
    ]


def test_analyse_gives_both_structures_and_obeys_the_threshold(doinu):
    structure = json.loads(doinu("analyse", EXAMPLE, "--json")[1])
    assert set(structure["melodic"][0]) == {
        "label",
        "viewpoint",
        "interest",
        "occurrences",
        "children",
    }
    assert structure["rhythmic"][0]["viewpoint"] == "dur"
    strict = json.loads(doinu("analyse", EXAMPLE, "--json", "--threshold", "999")[1])
    assert strict == {"melodic": [], "rhythmic": []}
    assert "Melodic patterns cover" in doinu("analyse", EXAMPLE)[1]


@pytest.mark.parametrize("name", ["copy.musicxml", "copy.mid", "copy.abc", "copy.mei"])
def test_an_export_reads_back_the_same(doinu, upbeat, name):
    copy = upbeat.with_name(name)
    assert doinu("export", upbeat, "--out", copy)[0] == 0
    before, after = (json.loads(doinu("notes", each, "--json")[1]) for each in (upbeat, copy))
    assert after["notes"] == before["notes"]


def test_export_never_replaces_its_source(doinu, tmp_path):
    source = shutil.copy(EXAMPLE, tmp_path / "mine.musicxml")
    status, _, error = doinu("export", source, "--out", source)
    assert status == 1
    assert "would be lost" in error


def test_generate_is_the_same_in_another_process_without_a_display(doinu, tmp_path):
    arguments = ["generate", EXAMPLE, "--count", "2", "--seed", "7", "--vary", "both", "--out"]
    assert doinu(*arguments, tmp_path / "a")[0] == 0
    bare = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "QT_QPA_PLATFORM")}
    script = (
        "import sys; from doinu.cli.main import main; sys.exit(main() or 'PySide6' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, *arguments, tmp_path / "b"], env=bare, check=True)
    first, second = ({p.name: p.read_bytes() for p in (tmp_path / n).iterdir()} for n in "ab")
    assert sorted(first) == ["zortziko-txikia-1.musicxml", "zortziko-txikia-2.musicxml"]
    assert first == second


def test_generate_goes_on_after_a_file_that_fails(doinu, upbeat, tmp_path):
    missing, out = tmp_path / "missing.abc", tmp_path / "out"
    status, _, error = doinu("generate", missing, upbeat, "--out", out, "--count", 1, "--seed", 1)
    assert status == 1
    assert "missing.abc" in error
    assert [path.name for path in out.iterdir()] == ["upbeat-1.musicxml"]


@pytest.mark.parametrize(("name", "mark"), [("abc", b"X:1"), ("mei", b"<mei "), ("wav", b"WAVE")])
def test_generate_writes_the_format_that_is_asked_for(doinu, upbeat, tmp_path, name, mark):
    assert doinu("generate", upbeat, "--out", tmp_path, "--count", 1, "--format", name)[0] == 0
    assert mark in (tmp_path / f"upbeat-1.{name}").read_bytes()[:100]


def test_generate_loses_neither_earlier_results_nor_those_of_a_namesake(doinu, upbeat, tmp_path):
    namesake, out = shutil.copy(EXAMPLE, tmp_path / "upbeat.musicxml"), tmp_path / "out"
    out.mkdir()
    (out / "upbeat-1.mid").write_bytes(b"earlier")
    assert (
        doinu("generate", upbeat, namesake, "--out", out, "--count", 1, "--format", "mid")[0] == 0
    )
    assert {path.name for path in out.glob("*.mid")} == {"upbeat-1.mid", "upbeat_2-1.mid"}
    assert (out / "replaced" / "upbeat-1.mid").read_bytes() == b"earlier"


@pytest.mark.parametrize(
    "arguments",
    [
        ["notes", "nowhere.abc"],
        ["notes", EXAMPLE, "--part", "9"],
        ["notes", EXAMPLE, "--tune", "0"],
        ["analyse", EXAMPLE, "--threshold", "nan"],
        ["analyze", EXAMPLE],
        ["export", EXAMPLE, "--out", "tune.docx"],
        ["generate", EXAMPLE, "--out", "out", "--vary", "rhythm", "--durations", "4"],
    ],
)
def test_a_failure_is_one_line_and_a_status(doinu, arguments, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    status, out, error = doinu(*arguments)
    assert status != 0
    assert (out, error.count("\n")) == ("", 1)


def test_generate_is_steered_from_the_shell(doinu, tmp_path):
    steering = ["--key", "E dorian", "--range", "A2-E4", "--largest-leap", 5, "--lock", "1-2"]
    assert doinu("generate", EXAMPLE, "--out", tmp_path, "--count", 1, *steering)[0] == 0
    listing = json.loads(doinu("notes", tmp_path / "zortziko-txikia-1.musicxml", "--json")[1])
    pitches = [note["pitch"] for note in listing["notes"]]
    assert (listing["key"], pitches[:2]) == ("E dorian", [47, 52])
    assert 45 <= min(pitches) <= max(pitches) <= 64


@pytest.mark.parametrize(
    "option",
    [("--lock", "999"), ("--key", "H major"), ("--distance", "2"), ("--style", "nowhere")],
)
def test_bad_steering_is_one_line_that_quotes_it(doinu, tmp_path, option):
    status, _, error = doinu("generate", EXAMPLE, "--out", tmp_path, *option)
    assert status != 0
    assert (error.count("\n"), option[1] in error) == (1, True)
