import multiprocessing
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QProgressBar

from doinu.core.analysis.settings import AnalysisSettings
from doinu.gui.dialogs.survey import SurveyDialog
from tests.folders import NO_PATTERN, SAME_CONTOUR, save, songs_in


@pytest.fixture
def dialog(musician):
    musician.pick("File", "Analyse a Folder")
    return musician.dialog(SurveyDialog)


@pytest.fixture
def folder(tmp_path):
    save(tmp_path / "tunes" / "contour.musicxml", SAME_CONTOUR)
    save(tmp_path / "tunes" / "plain.musicxml", NO_PATTERN)
    (tmp_path / "tunes" / "<b>empty.mid").touch()
    return tmp_path / "tunes"


def start(musician, dialog, folder):
    musician.type_into(musician.control("Folder", dialog), str(folder))


def test_shows_both_tables_and_the_skipped_file_then_saves(musician, dialog, folder, tmp_path):
    assert not musician.control("Analyse", dialog).isEnabled()
    musician.click("Choose…", dialog)
    musician.name_file(folder)
    musician.click("Analyse", dialog)
    musician.wait()
    for text in ("All tunes (2)", "Tunes that use contours (1)", "50.0%", "Skipped: 1"):
        assert musician.reads(text)
    assert "<b>empty.mid: The file is empty" in musician.control("Skipped files").toPlainText()
    (tmp_path / "notes.csv").write_text("mine")
    musician.click("Save Tables…", dialog)
    musician.name_file(tmp_path)
    musician.wait()
    assert "contour.musicxml" in (tmp_path / "notes.csv").read_text()
    assert (tmp_path / "replaced" / "notes.csv").read_text() == "mine"
    assert musician.reads("subfolder “replaced”")


def test_uses_the_window_s_settings(musician, dialog, folder):
    strict = replace(musician.state, analysis=AnalysisSettings(melodic_threshold=1000))
    musician.document.change("", strict)
    start(musician, dialog, folder)
    musician.wait()
    assert musician.reads("All tunes (2)")
    assert not musician.reads("Tunes that use contours")


def test_a_folder_without_tunes_says_why_and_another_can_be_tried(musician, dialog, folder):
    (folder / "words").mkdir()
    (folder / "words" / "a.txt").write_text("la la")
    start(musician, dialog, folder / "words")
    musician.wait()
    assert musician.reads("Nothing in the folder")
    assert musician.control("Skipped files").toPlainText().startswith("a.txt: This is not")
    start(musician, dialog, folder)
    musician.wait()
    assert musician.reads("All tunes (2)")
    assert not musician.reads("Nothing in the folder")


@pytest.mark.parametrize("how", ["button", "escape", "close"])
def test_cancelling_stops_the_workers(musician, dialog, tmp_path, how):
    before = set(multiprocessing.active_children())
    start(musician, dialog, songs_in(tmp_path, 40))
    musician.until(lambda: set(multiprocessing.active_children()) - before)
    assert musician.shown(QProgressBar, dialog)
    if how == "button":
        musician.click("Cancel", dialog)
    elif how == "escape":
        QTest.keyClick(dialog, Qt.Key.Key_Escape)
    else:
        dialog.close()
    musician.until(lambda: set(multiprocessing.active_children()) <= before)
    assert bool(musician.shown(SurveyDialog)) == (how != "close")
    assert not musician.reads("All tunes")


@pytest.mark.parametrize("text_size", [13, 30])
def test_the_result_leaves_the_buttons_on_the_screen(musician, dialog, folder, text_size):
    screen = dialog.screen().availableGeometry()
    dialog.setStyleSheet(f"QLabel {{ font-size: {text_size}px; }}")
    dialog.move(0, screen.bottom() - dialog.frameGeometry().height())
    start(musician, dialog, folder)
    musician.wait()
    assert musician.reads("Skipped: 1")
    assert screen.top() <= dialog.frameGeometry().top()
    assert dialog.frameGeometry().bottom() <= screen.bottom()
    close = musician.control("Close", dialog)
    assert close.visibleRegion().boundingRect() == close.rect()
