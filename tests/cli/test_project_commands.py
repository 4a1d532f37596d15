import json
import shutil
from pathlib import Path

from doinu.core.formats.reading import read_melody
from doinu.core.project.files import open_project
from doinu.gui.examples import examples

STORED = Path(__file__).parents[1] / "core" / "project" / "version-1.doinu"


def test_an_exported_project_reads_as_its_source_and_replaces_no_other(doinu, tmp_path):
    source, out = examples()[0].path, tmp_path / "work.doinu"
    shutil.copy(STORED, out)
    assert doinu("export", source, "--out", out, "--threshold", "20")[0] == 0
    assert (tmp_path / "replaced" / out.name).read_bytes() == STORED.read_bytes()
    assert json.loads(out.read_bytes())["version"] == 1
    assert source.parent.name not in out.read_text("utf-8")
    assert doinu("notes", out, "--json") == doinu("notes", source, "--json")
    assert doinu("analyse", out) == doinu("analyse", source, "--threshold", "20")
    assert doinu("analyse", out, "--threshold", "9.5") == doinu("analyse", source)
    assert "one finished melody" in doinu("analyse", out, "--tune", "2")[2]


def test_a_project_is_copied_whole_and_counts_as_a_tune_in_a_folder(doinu, tmp_path):
    doinu("export", STORED, "--out", tmp_path / "copy.doinu")
    assert open_project(tmp_path / "copy.doinu").project == open_project(STORED).project
    status, out, _ = doinu("analyse", tmp_path, "--json")
    assert (status, "copy.doinu" in out, "damaged" in out) == (0, True, False)


def test_generate_obeys_the_structure_locks_and_settings_unless_told_otherwise(doinu, tmp_path):
    assert "Leloa" in doinu("analyse", STORED, "--threshold", "200")[1]
    assert "Nire doinuak" in doinu("generate", STORED, "--out", tmp_path)[2]
    options = ("--out", tmp_path, "--style", "chorale", "--method", "natural")
    status, out, told = doinu("generate", STORED, *options)
    assert (status, len(out.splitlines()), "seed" in told) == (0, 3, False)
    for line in out.splitlines():
        melody = read_melody(Path(line)).melody
        assert (str(melody.key), melody.pitches[0], melody.pitches[-1]) == ("D dorian", 69, 74)
    assert len(doinu("generate", STORED, *options, "--count", "1")[1].splitlines()) == 1


def test_a_project_edited_by_hand_into_an_odd_metre_is_still_written(doinu, tmp_path):
    path = tmp_path / "odd.doinu"
    path.write_bytes(STORED.read_bytes().replace(b'"unit": 8', b'"unit": 3', 1))
    assert doinu("export", path, "--out", tmp_path / "odd.musicxml")[0] == 0
