import codecs
import csv
import os
from dataclasses import replace

import pytest

from doinu.core.analysis.settings import AnalysisSettings
from doinu.core.music.note import Syllable
from doinu.core.surveys.survey import summary, survey_folder
from doinu.core.surveys.tables import write_tables
from doinu.gui.wording import word
from tests.folders import NO_PATTERN, SAME_CONTOUR, save
from tests.tunes import tune

TWICE = "C4 G4 E4 B4 F4 A4 D4 C5 " * 2


@pytest.fixture
def folder(tmp_path):
    for name, notes in (("contour", SAME_CONTOUR), ("none", NO_PATTERN), ("twice", TWICE)):
        save(tmp_path / "tunes" / f"{name}.musicxml", notes)
    return tmp_path / "tunes"


def tables_of(folder, settings=None):
    survey = survey_folder(folder, settings or AnalysisSettings())
    written, notices = write_tables(survey, folder.parent / "out", word)
    tables = {}
    for path in written:
        assert path.read_bytes().startswith(codecs.BOM_UTF8)
        with path.open(encoding="utf-8-sig", newline="") as file:
            tables[path.stem] = list(csv.DictReader(file))
    return tables, notices


def test_contours_cover_a_tune_that_nothing_else_does(folder):
    rows = summary(survey_folder(folder, AnalysisSettings()))
    assert [(r.only_contour_tunes, r.with_contours, r.tunes, r.uncovered) for r in rows] == [
        (False, False, 3, 2),
        (False, True, 3, 1),
        (True, False, 1, 1),
        (True, True, 1, 0),
    ]
    assert [row.coverage for row in rows] == pytest.approx([1 / 3, 2 / 3, 0, 1])


def test_the_settings_are_obeyed(folder):
    rows = summary(survey_folder(folder, AnalysisSettings(melodic_threshold=1000)))
    assert [row.uncovered for row in rows] == [3, 3]


def test_the_tables_agree_with_each_other(folder):
    tables, _ = tables_of(folder)
    assert len(tables["tunes"]) == 3
    for row in tables["tunes"]:
        notes = [note for note in tables["notes"] if note["file"] == row["file"]]
        covered = sum(bool(note["melodic_patterns"]) for note in notes)
        assert (len(notes), covered / len(notes)) == (int(row["notes"]), float(row["coverage"]))
    assert sum(int(row["occurrences"]) for row in tables["patterns"]) == len(tables["occurrences"])
    twice = (row for row in tables["occurrences"] if row["file"] == "twice.musicxml")
    spans = [(row["first_note"], row["last_note"]) for row in twice if row["label"] == "A"]
    assert spans == [("1", "8"), ("9", "16")]


def test_text_that_looks_like_a_formula_stays_text(tmp_path):
    melody = tune("C4 D4 E4")
    words = ("+1", "-tza", 'ñ,"a"')
    sung = (replace(n, lyrics=(Syllable(w),)) for n, w in zip(melody.events, words, strict=True))
    save(tmp_path / "tunes" / "@home.musicxml", melody, title="=1+1", events=tuple(sung))
    (tmp_path / "tunes" / os.fsdecode(b"=caf\xe9.txt")).write_text("words")
    tables, _ = tables_of(tmp_path / "tunes")
    assert (tables["tunes"][0]["file"], tables["tunes"][0]["title"]) == ("'@home.musicxml", "'=1+1")
    assert [note["lyric"] for note in tables["notes"]] == ["'+1", "'-tza", 'ñ,"a"']
    assert tables["skipped"][0]["file"] == "'=caf?.txt"


def test_earlier_tables_are_kept_if_they_differ(folder):
    tables_of(folder)
    earlier = (folder.parent / "out" / "tunes.csv").read_bytes()
    assert tables_of(folder)[1] == []
    _, notices = tables_of(folder, AnalysisSettings(melodic_threshold=1000))
    assert {notice.code for notice in notices} == {"moved-aside"}
    assert (folder.parent / "out" / "replaced" / "tunes.csv").read_bytes() == earlier
