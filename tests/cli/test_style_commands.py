import json

import pytest

from doinu.core.formats.reading import read_melody
from doinu.core.music.edits import transposed
from doinu.core.styles.corpora import corpus_folder
from doinu.resources import RESOURCES
from tests.folders import save, two_manners


@pytest.mark.parametrize(
    "source",
    [
        RESOURCES / "examples" / "five-eight.musicxml",
        corpus_folder() / "oneills1850" / "1176-1275.abc",
        corpus_folder() / "essenFolksong" / "irl.abc",
    ],
    ids=lambda path: path.name,
)
def test_the_style_is_the_same_in_any_format_and_key(doinu, tmp_path, source):
    melody = read_melody(source).melody
    files = [
        save(tmp_path / "tune.musicxml", melody),
        save(tmp_path / "tune.mid", melody),
        save(tmp_path / "moved.mid", transposed(melody, 3)),
    ]
    first, *others = (
        json.loads(doinu("classify", file, "--only", "style", "--json")[1])["style"]
        for file in files
    )
    assert first["cluster"] and first["origin"]["model"]["accuracy"] and "Basque" in first["note"]
    assert others == [first, first]


def test_classify_clusters_a_folder_and_spares_a_fragment(doinu, tmp_path):
    folder = two_manners(tmp_path / "tunes")
    options = "--only", "style", "--clusters", folder, "--cut", 2
    status, out, _ = doinu("classify", folder / "Steps" / "1.mid", *options)
    assert status == 0 and "of 2, 6 tunes" in out and "Steps 100%" in out
    status, out, _ = doinu("classify", save(tmp_path / "short.mid", "C4"), *options)
    assert status == 0 and "at least 8 notes" in out


def test_the_study_finds_its_melodies_in_their_own_clusters(doinu, tmp_path):
    folder = two_manners(tmp_path)
    options = "--matrix", "contour", "--templates", 1, "--melodies", 1, "--method", "random-walk"
    status, out, _ = doinu("evaluate", "clusters", folder, *options, "--json")
    report = json.loads(out)
    assert status == 0 and report["tunes"] == 11 and report["accuracy"] > report["chance"]
    assert [each["generated"] for each in report["results"]] == [2, 3, 4, 5, 6]
    status, _, err = doinu("evaluate", "clusters", folder / "Steps")
    assert status and "at least 10" in err
