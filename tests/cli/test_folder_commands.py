import json
import shutil

import pytest

from doinu.core.styles.library import SHIPPED_STYLES, STYLE_SUFFIX, shipped_path
from doinu.gui.own_styles import styles_folder
from tests.folders import DRONE, SAME_CONTOUR, save, songs_in


@pytest.fixture
def folder(tmp_path):
    save(songs_in(tmp_path / "tunes", 10) / "drone.mid", DRONE)
    (tmp_path / "tunes" / "empty.mid").touch()
    return tmp_path / "tunes"


def test_a_style_is_learned_under_any_name_and_can_be_generated_from(doinu, folder, tmp_path):
    out = tmp_path / "mine"
    status, printed, _ = doinu(
        "style", "train", folder, "--out", out, "--json", "--drop-repetitive"
    )
    report = json.loads(printed)
    assert (status, report["tunes"]) == (0, 10)
    assert [each["file"] for each in report["skipped"]] == ["drone.mid", "empty.mid"]
    assert report["start"] in SHIPPED_STYLES
    assert 0 < report["bits"] <= report["start_bits"]
    template = folder / "song-000.mid"
    assert doinu("generate", template, "--out", tmp_path, "--count", 1, "--style", out)[0] == 0
    assert (tmp_path / "song-000-1.musicxml").is_file()


def test_training_reports_in_words_and_keeps_the_file_that_was_there(doinu, folder, tmp_path):
    (tmp_path / "mine.style").write_text("earlier")
    status, printed, errors = doinu("style", "train", folder, "--out", tmp_path / "mine.style")
    assert status == 0
    assert "Tunes learned: 11" in printed
    assert "bits a note" in printed
    assert "few tunes" in printed
    assert "Skipped empty.mid: The file is empty" in errors
    assert (tmp_path / "replaced" / "mine.style").read_text() == "earlier"


def test_too_few_tunes_leave_the_earlier_style_in_place(doinu, tmp_path):
    (out := tmp_path / "mine").write_text("earlier")
    status, _, errors = doinu("style", "train", songs_in(tmp_path / "tunes", 2), "--out", out)
    assert (status, errors.count("\n"), out.read_text()) == (1, 1, "earlier")


def test_an_unwritable_result_is_refused_before_any_tune_is_read(doinu, folder):
    blocked = folder / "drone.mid" / "out"
    for command in (("style", "train"), ("analyse",)):
        status, printed, errors = doinu(*command, folder, "--out", blocked)
        assert (status, printed, errors.count("\n")) == (1, "", 1)
        assert "drone.mid" in errors


def test_a_folder_without_tunes_lists_its_files_and_writes_nothing(doinu, tmp_path):
    (tmp_path / "a.txt").write_text("la la")
    status, _, errors = doinu("style", "train", tmp_path, "--out", tmp_path / "none")
    skipped, verdict = errors.splitlines()
    assert (status, "a.txt" in skipped, "Nothing in the folder" in verdict) == (1, True, True)
    assert not (tmp_path / "none").exists()


def test_a_missing_folder_is_named_and_nothing_is_made(doinu, tmp_path):
    for command in (("style", "train"), ("analyse",)):
        status, _, errors = doinu(*command, tmp_path / "typo", "--out", tmp_path / "out")
        assert (status, "There is no folder" in errors, list(tmp_path.iterdir())) == (1, True, [])


def test_the_list_has_the_shipped_styles_and_the_user_s_own(doinu):
    styles_folder().mkdir(parents=True)
    shutil.copy(shipped_path("chorale"), styles_folder() / f"Nirea{STYLE_SUFFIX}")
    (styles_folder() / f"broken{STYLE_SUFFIX}").write_text("?")
    status, printed, errors = doinu("style", "list", "--json")
    *shipped, own = json.loads(printed)
    assert (status, tuple(each["style"] for each in shipped)) == (0, SHIPPED_STYLES)
    assert (own["name"], own["tunes"]) == ("Nirea", shipped[-1]["tunes"])
    assert "broken" in errors
    assert "non-commercial" in doinu("style", "list")[1]


def test_a_folder_is_analysed_into_json_and_tables(doinu, folder, tmp_path):
    save(folder / "contour.musicxml", SAME_CONTOUR)
    status, printed, _ = doinu("analyse", folder, "--json", "--out", tmp_path / "new" / "tables")
    report = json.loads(printed)
    without, with_contours = report["summary"][:2]
    assert (status, len(report["tunes"]), len(report["skipped"])) == (0, 12, 1)
    assert with_contours["uncovered"] == without["uncovered"] - 1
    assert (tmp_path / "new" / "tables" / "notes.csv").is_file()


def test_a_folder_s_analysis_obeys_the_threshold(doinu, folder):
    status, printed, _ = doinu("analyse", folder, "--threshold", 1000)
    rows = [line.split()[2::2] for line in printed.splitlines() if "contours" in line]
    assert (status, rows) == (0, [["0.00%", "11"]] * 2)
